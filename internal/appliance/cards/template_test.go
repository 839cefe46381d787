package cards

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
)

func TestTheTemplatesHaveEveryHoleAtFullSize(t *testing.T) {
	s := newSheet(A4)
	s.pdf.SetCompression(false)
	s.templates()
	var out bytes.Buffer
	if err := s.pdf.Output(&out); err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, line := range regexp.MustCompile(`Td \((.*)\) Tj`).FindAllStringSubmatch(out.String(), -1) {
		words = append(words, line[1])
	}
	for _, want := range []string{"back 24 mm next 24 mm OK 24 mm 2.42-inch OLED", "1 24 mm 2 24 mm 3 24 mm 4 24 mm 5 24 mm 6 24 mm"} {
		if text := strings.Join(words, " "); !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
	// The middle lid is 200 x 140 mm, and a PDF has 72 points to the inch.
	if !strings.Contains(out.String(), " 566.93 -396.85 re") {
		t.Error("the middle lid is not drawn at full size")
	}
}
