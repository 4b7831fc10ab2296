package httpserver

import (
	"net/http"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/proviso-mcp/proviso/host/internal/server"
)

// metrics has no label that a caller can choose, so it stays small and names nobody.
type metrics struct {
	http.Handler
	open             prometheus.Gauge
	responses, calls *prometheus.CounterVec
	durations        *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	with := promauto.With(registry)
	return &metrics{
		Handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		open:    with.NewGauge(prometheus.GaugeOpts{Name: "proviso_http_open_requests", Help: "Requests and streams under way."}),
		responses: with.NewCounterVec(prometheus.CounterOpts{Name: "proviso_http_responses_total", Help: "Responses, by status."},
			[]string{"status"}),
		calls: with.NewCounterVec(prometheus.CounterOpts{Name: "proviso_tool_calls_total", Help: "Tool calls, by how they ended."},
			[]string{"plugin", "tool", "outcome"}),
		durations: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "proviso_tool_call_seconds", Help: "How long tool calls took.", Buckets: prometheus.ExponentialBuckets(0.002, 4, 8),
		}, []string{"plugin", "tool"}),
	}
}

func (m *metrics) answered(status int) {
	m.open.Dec()
	m.responses.WithLabelValues(strconv.Itoa(status)).Inc()
}

func (m *metrics) called(o server.Outcome) {
	m.calls.WithLabelValues(o.Plugin, o.Tool, o.Result).Inc()
	m.durations.WithLabelValues(o.Plugin, o.Tool).Observe(o.Took.Seconds())
}
