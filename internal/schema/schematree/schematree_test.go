package schematree_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/webmcpgo/webmcp-go/internal/json/jsontree"
	"github.com/webmcpgo/webmcp-go/internal/schema/schematree"
)

func tree(t *testing.T, text string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse([]byte(text), jsontree.DocumentDepth)
	require.NoError(t, err)
	return &v
}

func TestWalkingLeavesDataAlone(t *testing.T) {
	schema := tree(t, `{"$ref":"#","default":{"$ref":"#"},"properties":{"$ref":{"items":{"$ref":"#/$defs/a"}},"b":{"not":{"$ref":"#/x"}}}}`)
	schematree.Rebase(schema, "#", "#/moved")
	assert.JSONEq(t,
		`{"$ref":"#/moved","default":{"$ref":"#"},"properties":{"$ref":{"items":{"$ref":"#/$defs/a"}},"b":{"not":{"$ref":"#/moved/x"}}}}`,
		string(schema.JSON()))
}

func TestReferencesAreUnescaped(t *testing.T) {
	schema := tree(t, `{"a/b~c d":[0,{"found":true}]}`)
	target, err := schematree.Resolve(schema, "#/a~1b~0c%20d/1")
	require.NoError(t, err)
	assert.True(t, target.Get("found").True())
	for _, ref := range []string{"#/a~1b~0c%20d/2", "#/x", "other.json", "#anchor"} {
		_, err := schematree.Resolve(schema, ref)
		assert.Error(t, err, ref)
	}
}

func TestAnEditCopiesASharedDefinitionButNotARecursiveOne(t *testing.T) {
	schema := tree(t, `{"properties":{"a":{"$ref":"#/$defs/flat"},"b":{"$ref":"#/$defs/deep"}},"$defs":{
		"flat":{"properties":{"x.y":{"title":"old"}}},
		"deep":{"properties":{"next":{"$ref":"#/$defs/deep"}}}}}`)
	for _, path := range []string{"a.x.y", "b.next"} {
		edit := schematree.Edit{Path: path, Patch: *tree(t, `{"title":null,"minLength":1}`)}
		require.NoError(t, edit.Apply(schema))
	}
	schematree.DropUnusedDefs(schema)
	assert.JSONEq(t, `{"properties":{"a":{"properties":{"x.y":{"minLength":1}}},"b":{"$ref":"#/$defs/deep"}},"$defs":{
		"deep":{"properties":{"next":{"$ref":"#/$defs/deep","minLength":1}}}}}`, string(schema.JSON()))
}

func TestAPresentDaySchemaIsNotUpgraded(t *testing.T) {
	const text = `{"$schema":"http://json-schema.org/draft-07/schema#","properties":{"dependencies":{"required":["items"]}},"items":{}}`
	schema := tree(t, text)
	schematree.Upgrade(schema)
	assert.Equal(t, text, string(schema.JSON()))
}

func TestEachKeywordIsListedOnce(t *testing.T) {
	for i := range schematree.Keywords {
		assert.Same(t, &schematree.Keywords[i], schematree.Lookup(schematree.Keywords[i].Name))
	}
}
