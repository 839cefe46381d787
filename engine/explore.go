package engine

// explorable is how solvers walk a ruleset's states without boxing each one.
type explorable interface{}
