package cards

import (
	"strings"

	"duelbox/engine"
	"duelbox/engine/keys"
)

const (
	cardPadding = 5.0
	textWidth   = shortSide - 2*cardPadding
	// A card's type shrinks from the largest size until the card fits a page.
	largestType  = 10.5
	smallestType = 6.0
)

// block is something that has been measured, and can be drawn from its top left corner.
type block struct {
	height float64
	draw   func(x, y float64)
}

func space(height float64) block { return block{height, func(_, _ float64) {}} }

func stack(blocks ...block) block {
	height := 0.0
	for _, b := range blocks {
		height += b.height
	}
	return block{height, func(x, y float64) {
		for _, b := range blocks {
			b.draw(x, y)
			y += b.height
		}
	}}
}

// references gives each ruleset's card a page, and each of its grids another.
func (s *sheet) references(all []*engine.Ruleset, houses Houses) {
	for _, rules := range all {
		sections := rules.Card(houses[rules.Name])
		card := s.reference(rules, sections, largestType)
		for points := largestType; card.height > longSide && points >= smallestType; points -= 0.25 {
			card = s.reference(rules, sections, points)
		}
		if card.height > longSide {
			s.pdf.SetErrorf("the card for %s is too long for a page", rules.Name)
		}
		s.page(false, func() { card.draw(0, 0) })
		for _, section := range sections {
			if section.Grid {
				s.page(false, func() { s.grid(rules, section) })
			}
		}
	}
}

func (s *sheet) reference(rules *engine.Ruleset, sections []engine.CardSection, points float64) block {
	blocks := []block{
		s.paragraph(heading(24, ink), keys.Title(rules.Name), textWidth),
		s.paragraph(plain(points, faint), rules.Summary, textWidth),
	}
	for _, section := range sections {
		if section.Grid {
			continue
		}
		blocks = append(blocks, space(points*0.22), s.paragraph(heading(points+2.5, accent), section.Heading, textWidth),
			s.paragraph(plain(points, ink), section.Text, textWidth))
		if len(section.Rows) > 0 {
			blocks = append(blocks, space(0.5), s.table(section.Rows, points-0.5))
		}
	}
	body := stack(append(blocks, space(3), s.paragraph(plain(7.5, faint), "Source: "+rules.Source, textWidth))...)
	height := body.height + 2*cardPadding - 2
	return block{height, func(x, y float64) {
		s.cutting()
		s.pdf.RoundedRect(x, y, shortSide, height, 4, "1234", "D")
		body.draw(x+cardPadding, y+cardPadding-1)
	}}
}

func (s *sheet) paragraph(st style, text string, width float64) block {
	lines := s.wrap(st, text, width)
	height := st.leading() * float64(len(lines))
	return block{height, func(x, y float64) { s.text(st, x, y+height/2, start, lines...) }}
}

const cellPadding = 1.3

// pictureSize is the side of a picture beside type of that size.
func pictureSize(points float64) float64 { return points * 0.8 }

// indent is how far a cell's label starts from its edge.
func indent(cell engine.Symbol, points float64) float64 {
	if cell.Icon == (engine.Icon{}) {
		return cellPadding
	}
	return pictureSize(points) + 2*cellPadding
}

func rowStyle(row int, points float64) style {
	if row == 0 {
		return strong(points, ink)
	}
	return plain(points, ink)
}

// table lays out rows of cells. If a cell's label has a line break, its first line is bold.
func (s *sheet) table(rows [][]engine.Symbol, points float64) block {
	widths := s.columns(rows, points)
	var blocks []block
	for r, row := range rows {
		st, height := rowStyle(r, points), 0.0
		labels := make([][]string, len(row))
		for i, cell := range row {
			for part := range strings.Lines(cell.Label) {
				labels[i] = append(labels[i], s.wrap(st, part, widths[i]-indent(cell, points)-cellPadding/2)...)
			}
			height = max(height, st.leading()*float64(len(labels[i]))+0.6)
			if cell.Icon != (engine.Icon{}) {
				height = max(height, pictureSize(points)+1)
			}
		}
		blocks = append(blocks, block{height, func(x, y float64) {
			if r%2 == 1 {
				s.fill(tint, x, y, textWidth, height, 0)
			}
			for i, cell := range row {
				if cell.Icon != (engine.Icon{}) {
					s.picture(cell.Icon, x+cellPadding+pictureSize(points)/2, y+height/2, pictureSize(points))
				}
				for n, line := range labels[i] {
					st := st
					if n == 0 && strings.Contains(cell.Label, "\n") {
						st = strong(points, accent)
					}
					s.text(st, x+indent(cell, points), y+height/2+st.leading()*(float64(n)-float64(len(labels[i])-1)/2), start, line)
				}
				x += widths[i]
			}
		}})
	}
	return stack(blocks...)
}

// columns shares out the card's width. Each column gets room for its longest
// word, then for its longest label as far as there is room, then an equal share.
func (s *sheet) columns(rows [][]engine.Symbol, points float64) []float64 {
	least, most := make([]float64, len(rows[0])), make([]float64, len(rows[0]))
	for r, row := range rows {
		for i, cell := range row {
			margins := indent(cell, points) + cellPadding
			for part := range strings.SplitSeq(cell.Label, "\n") {
				most[i] = max(most[i], margins+s.width(rowStyle(r, points), part))
			}
			for word := range strings.FieldsSeq(cell.Label) {
				least[i] = max(least[i], margins+s.width(rowStyle(r, points), word))
			}
		}
	}
	needed, wanted := 0.0, 0.0
	for i := range least {
		needed, wanted = needed+least[i], wanted+most[i]
	}
	widths := make([]float64, len(least))
	for i := range widths {
		widths[i] = most[i] + (textWidth-wanted)/float64(len(widths))
		if wanted > textWidth {
			widths[i] = least[i] + (most[i]-least[i])*(textWidth-needed)/(wanted-needed)
		}
	}
	if needed > textWidth {
		s.pdf.SetErrorf("the table that starts with %q is too wide for a card", rows[0][0].Label)
	}
	return widths
}
