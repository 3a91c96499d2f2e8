// Sample writes a workbook of orders to standard output. Its argument is the number of rows.
package main

import (
	"cmp"
	"log"
	"os"
	"strconv"

	"github.com/xuri/excelize/v2"
)

func main() {
	rowCount, err := strconv.Atoi(os.Args[len(os.Args)-1])
	if err != nil {
		log.Fatal("usage: sample ROW_COUNT > orders.xlsx")
	}
	if err := writeOrders(rowCount); err != nil {
		log.Fatal(err)
	}
}

func writeOrders(rowCount int) error {
	file := excelize.NewFile()
	defer file.Close()
	if err := file.SetSheetName("Sheet1", "Orders"); err != nil {
		return err
	}
	sheet, err := file.NewStreamWriter("Orders")
	if err != nil {
		return err
	}
	products, cities := []string{"Mug", "Teapot", "Wool cap", "Notebook", "Lamp"}, []string{"Oslo", "Lisbon", "Kyoto"}
	err = sheet.SetRow("A1", []any{"Order", "Product", "Amount", "City"})
	for i := 1; i <= rowCount && err == nil; i++ {
		err = sheet.SetRow("A"+strconv.Itoa(i+1), []any{1000 + i, products[i%len(products)], float64(i%200) / 2, cities[i%len(cities)]})
	}
	if err := cmp.Or(err, sheet.Flush()); err != nil {
		return err
	}
	return file.Write(os.Stdout)
}
