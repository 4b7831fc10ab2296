package store

import (
	"net/url"
	"testing"
)

// FuzzURL holds that the URL which is shown gives the driver no password. It connects to nothing.
func FuzzURL(f *testing.F) {
	for _, seed := range []string{"postgres://u:p%2F@db.example/d?sslmode=disable", "postgresql://db.example?pass%77ord=p&SSLPassword=q", "postgres://u:p/q@db.example"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		if _, err := parseURL(address); err != nil {
			return
		}
		shown, _ := WithoutPassword(address)
		u, err := url.Parse(shown)
		if err != nil {
			t.Fatalf("%q: %v", shown, err)
		}
		if _, has := u.User.Password(); has || u.Query().Has("password") || u.Query().Has("sslpassword") {
			t.Fatalf("it is shown as %q", shown)
		}
	})
}
