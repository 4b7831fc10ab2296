package chat

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/joho/godotenv"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/sandbox/confine"
)

const maxDotenvBytes = 1 << 20

// readDotenv reads the first of the files that exists. A folder named .env is usually a Python environment.
func readDotenv(paths []string) (path string, values map[string]string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !confine.IsFile(info.Mode()) {
			continue
		}
		if info.Size() > maxDotenvBytes {
			return "", nil, errors.New(path + " is larger than 1 MiB")
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return "", nil, err
		}
		if values, err = parseDotenv(data); err != nil {
			return "", nil, fmt.Errorf("%s: %w", path, err)
		}
		return path, values, nil
	}
	return "", nil, nil
}

// parseDotenv returns the variables that choose an endpoint. The other lines are other programs', in their own
// dialects, so only these are parsed. No error quotes a line, which may hold a secret.
func parseDotenv(data []byte) (map[string]string, error) {
	source, err := text.Decode(data)
	if err != nil {
		return nil, err
	}
	ours := regexp.MustCompile(`(?i)^\s*(?:export\s+|set\s+|\$env:)?(` + keyVariable + `|` + urlVariable + `|` + modelVariable + `)\s*[=:]`)
	values := map[string]string{}
	for i, line := range strings.Split(text.WithLF(source), "\n") {
		start := ours.FindStringSubmatch(line)
		if start == nil {
			continue
		}
		// godotenv cannot be told not to expand variables. Decoded text has no NUL, so that stands in for $.
		name, value := strings.ToUpper(start[1]), strings.ReplaceAll(line[len(start[0]):], "$", "\x00")
		parsed, err := godotenv.Unmarshal(name + "=" + value)
		if err != nil {
			return nil, fmt.Errorf("line %d: the quotation marks around the value of %s do not match", i+1, name)
		}
		if value = strings.TrimSpace(value); strings.HasPrefix(value, "#") { // godotenv takes a lone comment for the value
			parsed = nil
		}
		values[name] = strings.ReplaceAll(parsed[name], "\x00", "$")
	}
	return values, nil
}
