package web

import (
	"net/http"
	"net/url"
	"testing"
	"testing/synctest"

	"duelbox/internal/table/tabletest"
)

// requests has a sound example of each request that the fuzzer varies. It leaves out
// joining an event, which would connect to whatever address it was given, and the slow odds.
var requests = []struct{ method, path, query, body string }{
	{"POST", "/api/seat", "duel=1", `{"at":"1.1","move":"blasting-will"}`},
	{"POST", "/api/seat", "", `{"roll":[10,4]}`},
	{"POST", "/api/session", "", `{"code":"K10V7-Q1D9X"}`},
	{"POST", "/api/box/buttons", "", `{"page":"a","from":0,"edges":[{"button":14,"down":true}]}`},
	{"POST", "/api/box/opponent", "", `{"seat":"right","person":false}`},
	{"POST", "/api/box/links", "", `{"seat":"left"}`},
	{"POST", "/api/event/sign-up", "", `{"key":"0123456789abcdef0123456789","name":"Ann"}`},
	{"POST", "/api/event/sit", "", `{"key":"0123456789abcdef0123456789","name":"ANN"}`},
	{"POST", "/api/gm/say", "", `{"at":"1.0","line":"gm set left power +3"}`},
	{"POST", "/api/gm/start", "", `{"setup":{"rules":"clash","sides":[{"willpower":9},{}]},"against":{"duel":1,"seat":"right"}}`},
	{"POST", "/api/gm/links", "", `{"duel":1,"seat":"right"}`},
	{"POST", "/api/gm/switch", "", `{"duel":1,"switch":"pause","on":true}`},
	{"POST", "/api/gm/house", "", `{"rules":"spirit","house":{"miss_die":100}}`},
	{"POST", "/api/gm/encounters", "", `{"name":"Temple","setups":[{"rules":"stances"},{"rules":"stances"}],"same_foe":true}`},
	{"POST", "/api/gm/tournament", "", `{"format":"league","best_of":3,"names":["Ann","Bob"]}`},
	{"POST", "/api/gm/tournament/result", "", `{"match":1,"winner":"Ann"}`},
	{"POST", "/api/roster", "", `{"name":"Ann","set":{"willpower":"16.5"},"effects":[{"name":"hex","rounds":5}]}`},
	{"POST", "/api/roster/pass", "", `{"time":"1d6 hours","activity":"asleep","end_duels":true}`},
	{"POST", "/api/roster/import", "file=a.csv&preview=true", "Name,Willpower\nAnn,16"},
	{"GET", "/api/duels", "before=2&limit=1", ""},
	{"GET", "/api/duels/1/log", "before=1", ""},
	{"GET", "/api/export", "format=csv&id=latest&public=true", ""},
	{"GET", "/api/gm/event", "round=1", ""},
	{"GET", "/api/gm/tournament", "number=1&format=csv", ""},
}

// Whatever a request holds, the box neither crashes nor takes the blame.
func FuzzRequests(f *testing.F) {
	for n, request := range requests {
		f.Add(uint8(n), request.query, []byte(request.body))
	}
	f.Add(uint8(4), "", []byte(`{"seat":"nobody"}`))
	f.Add(uint8(5), "", []byte(`{"seat":"nobody"}`))
	f.Add(uint8(9), "", []byte(`{"against":{"duel":1,"seat":"nobody"}}`))
	f.Add(uint8(10), "", []byte(`{"duel":1,"seat":"nobody"}`))
	f.Add(uint8(22), "round=18446744073709551615", []byte{})
	f.Add(uint8(23), "number=18446744073709551615", []byte{})
	f.Fuzz(func(t *testing.T, which uint8, query string, body []byte) {
		synctest.Test(t, func(t *testing.T) {
			request := requests[int(which)%len(requests)]
			c, _ := newClient(t, Loopback, tabletest.Duel("rules = 'clash'")).phones(1)
			c.address = thisMachine
			r := c.request(t.Context(), request.method, request.path, body)
			r.URL = &url.URL{Path: request.path, RawQuery: query}
			if w := c.do(r); w.Code >= http.StatusInternalServerError {
				t.Errorf("%s?%s with %q: status %d, %s", request.path, query, body, w.Code, w.Body)
			}
		})
	})
}
