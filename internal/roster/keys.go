package roster

// Group names the keys that one ruleset reads.
type Group struct {
	Rules string   `json:"rules"`
	Keys  []string `json:"keys"`
}
