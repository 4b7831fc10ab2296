package main

import "slices"

// compareStates holds that each state shows text and, at some viewport, is not the default over again. The
// pixels must differ, which hidden markup does not make them, and so must the DOM, which an animation does not.
func (g *gates) compareStates(states []string, snapshots []snapshot) {
	for _, state := range states {
		compared := false
		g.StateRendered[state] = slices.ContainsFunc(snapshots, func(s snapshot) bool {
			i := slices.IndexFunc(snapshots, func(d snapshot) bool { return d.Place == Place{"default", s.Breakpoint} })
			if s.State != state || i < 0 {
				return false
			}
			compared = true
			return s.RenderedTextLength > 0 &&
				(state == "default" || s.ScreenshotSHA256 != snapshots[i].ScreenshotSHA256 && s.RenderSignature != snapshots[i].RenderSignature)
		})
		switch {
		case g.StateRendered[state], !compared: // what was not captured is a fault already
		case state == "default":
			g.faults.add(Place{}, "The default state shows no text")
		default:
			g.faults.add(Place{}, "The state %q shows no text, or looks the same as the default; the page must show it at #state=%s", state, state)
		}
	}
}
