// Dist writes a release to dist/, and proves each artifact that can run on this machine.
// Run it in the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"os/signal"

	"github.com/proviso-mcp/proviso/host/internal/release/dist"
)

func main() {
	targets := dist.Targets
	flag.Func("targets", "build only these, such as `linux/amd64,darwin/arm64`", func(list string) (err error) {
		targets, err = dist.ParseTargets(list)
		return err
	})
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(targets); err != nil {
		log.Fatal(err)
	}
}

func release(targets []dist.Target) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	check := exec.CommandContext(ctx, "go", "run", "./host/cmd/bundle", "-check")
	check.Stderr = os.Stderr
	if check.Run() != nil {
		return errors.New("nothing was built: the check of the built-in plugins did not pass")
	}
	source, err := dist.Describe(ctx, ".")
	if err != nil {
		return err
	}
	return dist.Release{Source: source, Compiler: dist.Portable, Out: "dist"}.Make(ctx, targets, os.Stdout)
}
