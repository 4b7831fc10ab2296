package httpserver

import (
	"cmp"
	"context"
	"log"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections = 4096
	maxHeaderBytes = 32 << 10
	// drainMargin is added to a call's time limit, for its wait and its commit.
	drainMargin = 10 * time.Second
)

// Serve answers until ctx ends. Then it takes no more requests, ends the streams, and waits for the calls under way.
func (g *Gateway) Serve(ctx context.Context, listener net.Listener, logger *log.Logger) error {
	defer g.abandon()
	server := &http.Server{
		Handler: http.HandlerFunc(g.answer), ErrorLog: logger, MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: g.Patience / 3, ReadTimeout: g.Patience, IdleTimeout: 4 * g.Patience,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	logger.Print("finishing the calls under way")
	g.drain()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), g.ws.Config.Limits.Time(0)+drainMargin)
	defer cancel()
	if server.Shutdown(grace) != nil {
		logger.Print("some requests did not finish in time, and are cancelled")
	}
	return nil
}

func (g *Gateway) answer(w http.ResponseWriter, r *http.Request) {
	reply := &watched{ResponseWriter: w, patience: g.Patience}
	reply.Header().Set("X-Content-Type-Options", "nosniff")
	reply.Header().Set("Cache-Control", "no-store")
	g.metrics.open.Inc()
	defer func() {
		reply.renew() // for what is still buffered
		g.metrics.answered(cmp.Or(reply.status, http.StatusOK))
	}()
	step(g.route).ServeHTTP(reply, r)
}
