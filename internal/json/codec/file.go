package codec

import (
	"reflect"
	"strings"

	"github.com/webmcpgo/webmcp-go/internal/json/attachment"
	"github.com/webmcpgo/webmcp-go/internal/json/diagnostic"
	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
)

// appendFile appends a descriptor to a handler's result, and a data URL to a caller's arguments.
func (e *encoder) appendFile(b []byte, file *attachment.File) []byte {
	if !e.isResult {
		return jsontree.AppendString(b, file.DataURL())
	}
	e.files = append(e.files, *file)
	return file.AppendDescriptor(b)
}

func (d *decoder) decodeFile(v jsontree.Node, dst reflect.Value) (problem string) {
	file := (*attachment.File)(addressOf(dst)) // the underlying type of webmcp.File
	switch {
	case d.loose && v.Get("size").Exists(): // a descriptor, which comes without the data
		file.Name, file.MediaType = v.Get("name").Content(), v.Get("type").Content()
	case strings.HasPrefix(v.Content(), attachment.ReferencePrefix):
		attached, found := d.files.Resolve(v.Text())
		if !found {
			return "refers to a file that the call does not have; send a data URL"
		}
		*file = attached
		d.referenceCount++
	case d.reserveMemory(len(v.Content()), 1):
		parsed, err := attachment.ParseDataURL(v.Content())
		if err != nil {
			return err.Error() + ", got " + diagnostic.Show(v)
		}
		*file = parsed
	}
	return ""
}

// rejectStrayFiles reports an attached file that v has in a value other than a webmcp.File.
func (d *decoder) rejectStrayFiles(v jsontree.Node) {
	if d.files == nil || len(d.files.Inputs) == 0 || d.errors.Len() > 0 {
		return
	}
	if strings.Count(string(v.JSON()), `"`+attachment.ReferencePrefix) > d.referenceCount {
		d.errors.Add("a file was passed for a parameter that is not a webmcp.File")
	}
}
