package cards

import (
	"bytes"
	"compress/zlib"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"duelbox/engine"
	"duelbox/engine/keys"
	"duelbox/engine/rulesets"
)

var (
	stream = regexp.MustCompile(`(?s)stream\n(.*?)\nendstream`)
	shown  = regexp.MustCompile(`Td \((.*)\) Tj`)
)

// pages returns the words on each page of a PDF, with single spaces between them.
func pages(t *testing.T, pdf []byte) []string {
	var pages []string
	for _, match := range stream.FindAllSubmatch(pdf, -1) {
		reader, err := zlib.NewReader(bytes.NewReader(match[1]))
		if err != nil {
			continue // a font's table of characters is not compressed
		}
		content, err := io.ReadAll(reader)
		if err != nil {
			t.Fatal(err)
		}
		var lines []string
		for _, line := range shown.FindAllStringSubmatch(string(content), -1) {
			lines = append(lines, strings.ReplaceAll(line[1], `\`, ""))
		}
		pages = append(pages, strings.Join(lines, " "))
	}
	return pages
}

func TestEverythingIsPrinted(t *testing.T) {
	for paper, size := range map[Paper]string{A4: "[0 0 595.28 841.89]", Letter: "[0 0 612.00 792.00]"} {
		pdf, err := PDF(paper, nil)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(pdf, []byte("/MediaBox "+size)) {
			t.Errorf("%s is not %s", paper, size)
		}
		printed := pages(t, pdf)
		last := len(printed) - 1
		for page, want := range map[int]string{0: "Button labels", last - 1: "Left player's hood", last: "Right player's hood"} {
			if !strings.HasPrefix(printed[page], want) || !strings.Contains(printed[page], "1 Thrusting Inquiry 2 Whipping Voices") {
				t.Errorf("%s page %d says %s", paper, page+1, printed[page])
			}
		}
		for _, rules := range rulesets.All {
			if !slices.ContainsFunc(printed, func(page string) bool { return strings.Contains(page, wording(rules)) }) {
				t.Errorf("no %s page has the whole card for %s", paper, rules.Name)
			}
		}
	}
}

// wording is all of a ruleset's card, in reading order.
func wording(rules *engine.Ruleset) string {
	parts := []string{keys.Title(rules.Name), rules.Summary}
	for _, section := range rules.Card(nil) {
		if section.Grid {
			continue
		}
		parts = append(parts, section.Heading, section.Text)
		for _, cell := range slices.Concat(section.Rows...) {
			parts = append(parts, cell.Label)
		}
	}
	return newSheet(A4).encode(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
}

func TestACardThatCannotFitIsRefused(t *testing.T) {
	for want, section := range map[string]engine.CardSection{
		"too long": {Text: strings.Repeat("word ", 5000)},
		"too wide": {Rows: [][]engine.Symbol{engine.Row(strings.Repeat("w", 200))}},
	} {
		s := newSheet(A4)
		s.references([]*engine.Ruleset{{Name: "huge", Card: func(keys.Values) []engine.CardSection { return []engine.CardSection{section} }}}, nil)
		if err := s.pdf.Error(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestACampaignsNamesArePrinted(t *testing.T) {
	pdf, err := PDF(A4, Houses{"clash": {
		"names.power": keys.String("Resolve"), "names.left.blasting-will": keys.String("Smite"), "names.right.blasting-will": keys.String("Fireball"),
		"names.open-mind": keys.String("Молитва 🙏"), "blow": keys.List(keys.Int(4), keys.Int(3)),
	}})
	if err != nil {
		t.Fatal(err)
	}
	printed := strings.Join(pages(t, pdf), "\n")
	for _, want := range []string{"3 Smite 4", "3 Fireball 4", "Smite / Fireball", "loses 1 Resolve", "a blow of 4", "harbinger against construct"} {
		if !strings.Contains(printed, want) {
			t.Errorf("no page says %q", want)
		}
	}
	if strings.Contains(printed, ".......") {
		t.Error("a Cyrillic name is printed as dots")
	}
}
