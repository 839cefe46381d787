package main

import (
	"cmp"
	"fmt"

	"duelbox/internal/appliance/config"
	"duelbox/internal/appliance/doctor"
)

type doctorCommand struct {
	configFlag
	dataFlag
}

func (c *doctorCommand) Run() error {
	faults := 0
	for _, finding := range doctor.This().Examine(cmp.Or(c.Config, config.Find()), c.dir()) {
		fmt.Println(finding)
		if finding.Fix != "" {
			faults++
		}
	}
	if faults > 0 {
		return fmt.Errorf("faults found: %d", faults)
	}
	return nil
}
