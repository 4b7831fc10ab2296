package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/proviso-mcp/proviso/host/internal/base/jsontree"
	"github.com/proviso-mcp/proviso/host/internal/base/text"
)

const (
	maxAttempts = 5
	firstWait   = time.Second
	maxWait     = time.Minute
)

// temporaryError is a failure that may not happen again.
type temporaryError struct {
	error
	retryAfter string
}

// wait sleeps until the next attempt, or says why there will be none.
func (e *Endpoint) wait(ctx context.Context, attempt int, failure temporaryError) error {
	pause := firstWait << (attempt - 1)
	pause -= rand.N(pause / 4) // so that several callers do not return together
	if seconds, err := strconv.ParseFloat(failure.retryAfter, 64); err == nil && seconds >= 0 {
		pause = time.Duration(min(seconds, 1e9) * float64(time.Second))
	} else if at, err := http.ParseTime(failure.retryAfter); err == nil {
		pause = max(0, time.Until(at))
	}
	switch {
	case attempt == maxAttempts:
		return fmt.Errorf("after %d attempts, %w", attempt, failure.error)
	case pause > maxWait:
		return fmt.Errorf("try again in %s: %w", pause.Round(time.Second), failure.error)
	}
	e.notify(fmt.Sprintf("trying again in %s: %v", pause.Round(100*time.Millisecond), failure))
	return e.sleep(ctx, pause)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// unreachable takes a connection that broke for a temporary failure, and one that was never made for a wrong address.
func (e *Endpoint) unreachable(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	broken, ok := errors.AsType[*net.OpError](cause)
	if ok && (broken.Op == "read" || broken.Op == "write") || errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return temporaryError{error: fmt.Errorf("%s broke the connection", e.url.Host)}
	}
	return fmt.Errorf("%s did not answer; check %s: %s", e.url.Host, urlVariable, e.Printable(cause.Error()))
}

const effortRemedy = "set --reasoning-effort to a value that the model takes with tools, often none"

func (e *Endpoint) refusal(response *http.Response, body []byte) error {
	status, reason := response.StatusCode, e.reason(body)
	answered := fmt.Errorf("%s answered %d %s: %s", e.url.Host, status, http.StatusText(status), reason)
	switch {
	case status == http.StatusUnauthorized: // its reason often quotes part of the key
		return fmt.Errorf("%s refused the key (401); check %s and %s", e.url.Host, keyVariable, urlVariable)
	case strings.Contains(string(body), "model_not_found"), status == http.StatusNotFound && strings.Contains(reason, e.model):
		return fmt.Errorf("%s has no model %q for this key; set %s to one that it has", e.url.Host, e.Printable(e.model), modelVariable)
	case status == http.StatusNotFound, status/100 == 3:
		return fmt.Errorf("check %s, which usually ends in /v1, and %s: %w", urlVariable, modelVariable, answered)
	case strings.Contains(string(body), "insufficient_quota"): // a 429 that waiting does not cure
		return answered
	case status != http.StatusTooManyRequests && contextRefusal.Match(body):
		return overflowError{answered}
	case status == http.StatusBadRequest && strings.Contains(string(body), "reasoning_effort"):
		return fmt.Errorf("%s: %w", effortRemedy, answered)
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= 500:
		return temporaryError{answered, response.Header.Get("Retry-After")}
	}
	return answered
}

// reason returns the message in an error's body, wherever the endpoint put it.
func (e *Endpoint) reason(body []byte) string {
	parsed, _ := jsontree.Parse(body)
	message := cmp.Or(parsed.Get("error").GetString("message"), parsed.GetString("error"), parsed.GetString("message"), string(body), "no reason given")
	return text.Clip(e.Printable(message), 300)
}
