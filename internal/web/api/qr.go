package api

import (
	"image/color"

	"github.com/boombuler/barcode/qr"
)

// qrRows returns the rows of a text's QR code, with a 1 for each dark module, or nil if the text is too long.
func qrRows(text string) []string {
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return nil
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		row := make([]byte, len(rows))
		for x := range row {
			if row[x] = '0'; color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows
}
