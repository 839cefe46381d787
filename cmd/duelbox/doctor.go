package main

import (
	"fmt"

	"duelbox/internal/appliance/doctor"
)

type doctorCommand struct {
	configFlag
	dataFlag
}

func (c *doctorCommand) Run() error {
	faults := 0
	for _, finding := range doctor.This().Examine(c.configPath(), c.dir()) {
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
