// Package casing gives Go the dimensions of the OpenSCAD case in this folder.
package casing

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
)

//go:embed dimensions.scad
var source string

// Pair is a place or a size: x, then y.
type Pair [2]float64

// Dimensions is the part of dimensions.scad that describes the lids. That file explains each value.
type Dimensions struct {
	MiddleSize  Pair    `json:"middle_size"`
	SeatSize    Pair    `json:"seat_size"`
	ButtonHole  float64 `json:"button_hole"`
	SeatButtons []Pair  `json:"seat_buttons"`
	GMButtons   []Pair  `json:"gm_buttons"`
	OLEDAt      Pair    `json:"oled_at"`
	LargeWindow Pair    `json:"large_window"`
	SmallWindow Pair    `json:"small_window"`
	StripAt     Pair    `json:"strip_at"`
	StripSlot   Pair    `json:"strip_slot"`
}

// OpenSCAD writes numbers and lists as JSON does.
var assignment = regexp.MustCompile(`(?m)^(\w+) = (.*);`)

// Load reads the dimensions.
func Load() (d Dimensions, err error) {
	for _, match := range assignment.FindAllStringSubmatch(source, -1) {
		if err := json.Unmarshal(fmt.Appendf(nil, "{%q: %s}", match[1], match[2]), &d); err != nil {
			return d, fmt.Errorf("dimensions.scad: %s is not a plain number or list: %w", match[1], err)
		}
	}
	return d, nil
}
