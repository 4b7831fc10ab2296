package mcpclients

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Offer is what a server listed.
type Offer struct {
	Tools     []string `json:"tools"`
	Resources []string `json:"resources"`
	Templates []string `json:"resourceTemplates"`
	Prompts   []string `json:"prompts"`
}

// Try starts the server with an environment, in another folder as a client might, and lists what it offers.
func (s Server) Try(ctx context.Context, self *mcp.Implementation, environment []string) (Offer, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	var stderr strings.Builder
	process := exec.CommandContext(ctx, s.Command, s.Args...)
	process.Dir, process.Env, process.Stderr = os.TempDir(), environment, &stderr
	var offer Offer
	session, err := mcp.NewClient(self, nil).Connect(ctx, &mcp.CommandTransport{Command: process}, nil)
	if err == nil {
		offer, err = list(ctx, session)
		err = errors.Join(err, session.Close())
	}
	if err != nil {
		return offer, fmt.Errorf("the server did not answer as it should: %w\n%s", err, strings.TrimSpace(stderr.String()))
	}
	return offer, nil
}

func list(ctx context.Context, session *mcp.ClientSession) (Offer, error) {
	var offer Offer
	var errs [4]error
	offer.Tools, errs[0] = collect(session.Tools(ctx, nil), func(t *mcp.Tool) string { return t.Name })
	offer.Resources, errs[1] = collect(session.Resources(ctx, nil), func(r *mcp.Resource) string { return r.URI })
	offer.Templates, errs[2] = collect(session.ResourceTemplates(ctx, nil), func(t *mcp.ResourceTemplate) string { return t.URITemplate })
	offer.Prompts, errs[3] = collect(session.Prompts(ctx, nil), func(p *mcp.Prompt) string { return p.Name })
	return offer, errors.Join(errs[:]...)
}

func collect[T any](items iter.Seq2[T, error], name func(T) string) ([]string, error) {
	names := []string{}
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		names = append(names, name(item))
	}
	return names, nil
}
