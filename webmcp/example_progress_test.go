package webmcp_test

import (
	"context"
	"fmt"

	"github.com/webmcpgo/webmcp-go/webmcp"
)

func ExampleReportProgress() {
	rows := []int{3, 4, 5}
	sumRows := func(ctx context.Context, _ struct{}) (sum int, _ error) {
		for i, value := range rows {
			sum += value
			webmcp.ReportProgress(ctx, float64(i+1), float64(len(rows)), "Adding rows")
		}
		return sum, nil
	}
	tool := webmcp.Tool{Name: "sum_rows", Description: "Adds all rows.", Handler: webmcp.Func(sumRows)}
	result, err := tool.Call(context.Background(), nil)
	fmt.Println(string(result), err)
	// Output: {"result":12} <nil>
}
