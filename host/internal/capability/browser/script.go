package browser

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/proviso-mcp/proviso/host/internal/base/text"
	"github.com/proviso-mcp/proviso/host/internal/capability/browser/pixels"
)

//go:embed driver.js
var driver string

const (
	maxValueBytes = 1 << 20
	maxSidePixels = 16384 // of a screenshot; Chromium draws no more at once
	maxDocuments  = 10
)

// request is what a script asks of the host, through driver.js.
type request struct {
	Do, File, Key, Value string
	X, Y                 float64
}

// follow runs the script, and starts it again in the new document if the page moves on by itself.
func (t *tab) follow(tab context.Context) ([]byte, error) {
	for range maxDocuments {
		before, err := t.seen.document("")
		if err != nil {
			return nil, err
		}
		value, err := t.run(tab)
		_, interrupted := errors.AsType[*cdproto.Error](err)
		if interrupted {
			time.Sleep(100 * time.Millisecond) // the news of the next document may still be on its way
		}
		switch now, failure := t.seen.document(""); {
		case failure != nil:
			return nil, failure
		case now == before || !interrupted:
			return value, err
		case t.acted:
			return nil, errors.New("the page went to another address while it was being examined")
		}
	}
	return nil, errors.New("the page keeps going to other addresses")
}

// run gives the script a world of its own, which shares the page's DOM and none of its variables.
func (t *tab) run(tab context.Context) ([]byte, error) {
	world, err := chromedp.Call(tab, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.seen.frame})
	if err != nil {
		return nil, err
	}
	evaluate := func(source string) ([]byte, error) {
		result, err := chromedp.Call(tab, runtime.Evaluate, runtime.EvaluateParams{
			Expression: source, ContextID: world.ExecutionContextID, AwaitPromise: new(true), ReturnByValue: new(true),
		})
		if err != nil {
			return nil, err
		} else if result.ExceptionDetails != nil {
			return nil, fmt.Errorf("the script failed: %s", describe(result.ExceptionDetails))
		}
		return result.Result.Value, nil
	}
	if _, err := evaluate(fmt.Sprintf("(%s)(async (browser) => {\n%s\n})", driver, t.Script)); err != nil {
		return nil, err
	}
	for answer := ""; ; {
		var r request
		data, err := evaluate("provisoNext(" + answer + ")")
		if err == nil {
			err = json.Unmarshal(data, &r)
		}
		switch {
		case err != nil:
		case r.Do == "throw":
			err = fmt.Errorf("the script failed: %s", text.Clip(r.Value, 500))
		case r.Do == "return" && (len(r.Value) > maxValueBytes || !json.Valid([]byte(r.Value))):
			err = fmt.Errorf("the script's value is not JSON of at most %d MiB", maxValueBytes>>20)
		case r.Do == "return":
			return []byte(r.Value), nil
		case r.Do == "clickable":
			answer, err = clickable(tab, world.ExecutionContextID)
		default:
			answer, err = t.serve(tab, r, evaluate)
		}
		if err != nil {
			return nil, err
		}
	}
}

var keys = map[string]string{
	"Tab": kb.Tab, "Escape": kb.Escape, "Enter": kb.Enter, "Backspace": kb.Backspace, "Home": kb.Home, "End": kb.End,
	"ArrowUp": kb.ArrowUp, "ArrowDown": kb.ArrowDown, "ArrowLeft": kb.ArrowLeft, "ArrowRight": kb.ArrowRight,
}

// serve does what a script asked, and returns the answer as JavaScript.
func (t *tab) serve(tab context.Context, r request, evaluate func(string) ([]byte, error)) (string, error) {
	switch r.Do {
	case "idle":
		return "", t.seen.idle(tab)
	case "load":
		source, err := t.Packages.Read(r.File)
		if err == nil {
			_, err = evaluate(string(source) + "\n;null")
		}
		return "", err
	}
	t.acted = true
	switch r.Do {
	case "click":
		return "", chromedp.Do(tab, chromedp.MouseClickXY(r.X, r.Y))
	case "press":
		return "", press(tab, r.Key)
	}
	return t.screenshot(tab)
}

func press(tab context.Context, name string) error {
	var held []chromedp.Modifier
	key, shifted := strings.CutPrefix(name, "Shift+")
	if shifted {
		held = append(held, kb.ModifierShift)
	}
	if named, ok := keys[key]; ok {
		key = named
	} else if len([]rune(key)) != 1 {
		return fmt.Errorf("the script pressed %.40q, which is not a key", name)
	}
	return chromedp.Do(tab, chromedp.KeyEvent(key, chromedp.KeyModifiers(held...)))
}

func (t *tab) screenshot(tab context.Context) (string, error) {
	metrics, err := chromedp.Call(tab, page.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return "", err
	}
	width := min(max(int64(math.Ceil(metrics.CSSContentSize.Width)), t.page.Width), maxSidePixels)
	whole := max(int64(math.Ceil(metrics.CSSContentSize.Height)), t.page.Height)
	height := min(whole, maxSidePixels, pixels.Most/width)
	shot, err := chromedp.Call(tab, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Clip:                  &page.Viewport{Width: float64(width), Height: float64(height), Scale: 1},
		CaptureBeyondViewport: new(width > t.page.Width || height > t.page.Height),
	})
	t.shot = shot.Data
	return fmt.Sprintf(`{width: %d, height: %d, clipped: %t, hash: "%x"}`, width, height, height < whole, sha256.Sum256(shot.Data)), err
}
