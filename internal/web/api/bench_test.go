package api_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"duelbox/internal/store"
	"duelbox/internal/store/storetest"
	"duelbox/internal/web/api"
)

// discard counts an answer's bytes and keeps none.
type discard struct {
	*httptest.ResponseRecorder
	size int
}

func (d *discard) Write(data []byte) (int, error) {
	d.size += len(data)
	return len(data), nil
}

// measure times a request, after setting the scene for each.
func measure(b *testing.B, st *store.Store, name, request, body string, scene func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		handler := api.Handler(boxes[st])
		method, target, _ := strings.Cut(request, " ")
		for b.Loop() {
			b.StopTimer()
			scene(b)
			b.StartTimer()
			w := &discard{ResponseRecorder: httptest.NewRecorder()}
			handler.ServeHTTP(w, httptest.NewRequest(method, target, strings.NewReader(body)))
			if w.Code != http.StatusOK {
				b.Fatal(w.Code)
			}
			b.ReportMetric(float64(w.size)/1e3, "kB-sent")
		}
	})
}

func asItIs(*testing.B) {}

func BenchmarkRoster(b *testing.B) {
	for _, size := range []int{100, 1000} {
		b.Run(fmt.Sprint("duelists=", size), func(b *testing.B) {
			st := filled(b, 0)
			drain := func(b *testing.B) { storetest.Enrol(b, st, size) }
			drain(b)
			file := call(st, "GET /api/roster/export", "").Body.String()
			measure(b, st, "list", "GET /api/roster", "", asItIs)
			measure(b, st, "export", "GET /api/roster/export", "", asItIs)
			measure(b, st, "edit", "POST /api/roster/edit", `{"name":"Mind 0050","set":{"power":9}}`, drain)
			measure(b, st, "pass", "POST /api/roster/pass", `{"rounds":480,"activity":"asleep"}`, drain)
			measure(b, st, "import", "POST /api/roster/import", file, func(*testing.B) { call(st, "POST /api/roster/pass", `{"rounds":1,"activity":"resting"}`) })
		})
	}
}

func BenchmarkDuels(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		b.Run(fmt.Sprint("duels=", size), func(b *testing.B) {
			st := filled(b, size)
			measure(b, st, "page", "GET /api/duels", "", asItIs)
			measure(b, st, "one", "GET /api/duels/1", "", asItIs)
			for _, format := range []string{"text", "csv", "json"} {
				measure(b, st, format, "GET /api/export?format="+format, "", asItIs)
			}
			measure(b, st, "backup", "GET /api/backup", "", asItIs)
			b.Run("restore", func(b *testing.B) {
				backup := call(st, "GET /api/backup", "").Body.String()
				for b.Loop() {
					ok[api.Restored](b, st, "POST /api/restore", backup)
				}
			})
		})
	}
}
