package httpapi

import "testing"

func TestATokenCrossesNoNetworkInTheClear(t *testing.T) {
	for endpoint, usable := range map[string]bool{
		"https://proviso.example/mcp": true, "http://127.0.0.1:8000/mcp": true, "http://[::1]/mcp": true, "http://localhost/mcp": true,
		"http://proviso.example/mcp": false, "http://localhost.example/mcp": false, "https://ana:pw@proviso.example": false, "proviso.example": false, "URL": false,
	} {
		if _, err := NewClient(endpoint, "token"); usable != (err == nil) {
			t.Errorf("%s: %v", endpoint, err)
		}
	}
}
