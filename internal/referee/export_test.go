package referee

import "context"

const MostDrafts = mostDrafts

// OnLoop runs a job on the loop.
func (r *Referee) OnLoop(job func()) {
	_ = r.do(context.Background(), func() error { job(); return nil })
}
