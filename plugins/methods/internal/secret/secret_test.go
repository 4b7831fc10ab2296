package secret

import (
	"strings"
	"testing"
)

func TestFilesOfCredentialsAreKnownByName(t *testing.T) {
	for names, want := range map[string]bool{
		"id_rsa keys/ID_ED25519 tls/site.pem a.key a.p12 credentials.json config/secrets.yaml prod.tfstate.backup prod.env " +
			"kubeconfig aws/credentials secrets/db client_secret_1.json secrets.yml~": true,
		"id_rsa.pub secrets.go credentials.py docs/secrets.md secrets/store.go keys.json env.yaml main.tf Dockerfile": false,
	} {
		for name := range strings.FieldsSeq(names) {
			if IsFile(name) != want {
				t.Errorf("%s: want %t", name, want)
			}
		}
	}
}

// Each case is a file's ending and its lines, of which the last is cited. They are fictional, and are
// completed at run time so that no scanner takes them for real: § is a password, and ¶ the body of a token.
const (
	secrets = `
.py PASSWORD = "§"
.py password: str = '§'
.py app.config["SECRET_KEY"] = b"§"
.py connect(user="app", passwd="§")
.py os.environ.get("DB_PASSWORD", "§")
.py os.getenv("DB_PASSWORD") or "§"
.py if password == "§":
.py # password: §
.py API_KEY = (⏎    "§"
.go const adminPassword string = "§"
.go cfg := Config{ClientSecret: "§"}
.go dsn := "host=db password=§ dbname=app"
.go token := "¶"
.js const pass = process.env.DB_PASSWORD || '§'
.js headers: {Authorization: "Bearer ¶"}
.java source.setPassword("§");
.php define('DB_PASSWORD', '§');
.rb :password => "§"
.c #define WIFI_PASSWORD "§"
.cs "Server=db;Password=§;"
.sql CREATE USER app IDENTIFIED BY '§';
.json {"user": "app", "password": "§"}
.yml   password: §
.yml   password: plain words only
.yml   - POSTGRES_PASSWORD=§
.yml   password: ${DB_PASSWORD:-§}
.yml - name: DB_PASSWORD⏎  value: §
.yml password: |⏎  §
.yml kind: Secret⏎data:⏎  a: b⏎  dsn: ¶
.yml     client-key-data: ¶
.properties spring.datasource.password=§
.xml <password>§</password>
.xml <add key="ApiKey" value="§"/>
.conf requirepass §
.sh export STRIPE_KEY=¶
.sh DB_PASSWORD=quince make run
.sh mysql --password § app
. ENV DB_PASSWORD §
.md postgres://app:§@db/app
.txt ghp_¶
.txt id AKIA¶
.txt xoxb-1-¶
.txt eyJ¶.eyJ¶.¶
.go -----BEGIN PRIVATE KEY-----⏎¶¶⏎QUJD`
	ordinary = `
.py password = request.form["password"]
.py password = os.environ["DB_PASSWORD"]
.py password = getpass("Password: ")
.py def login(user, password=None, realm="desk"):
.py if password == "":
.py fields = ("password", "email")
.py SECRET_KEY = os.getenv("SECRET_KEY", "")
.py url = f"postgres://{user}:{password}@db/app"
.py hf_hub_download_with_a_very_long_name_indeed()
.go Password string ` + "`json:\"password\"`" + `
.go const envPassword = "DB_PASSWORD"
.go const EmailSecretKey = "email"
.py fail(error_key="2fa_code_expired")
.go const fieldPassword = "password"
.go log.Printf("bad password: %v", err)
.go dsn := "user=app password=" + password + " dbname=app"
.go if token == "identifier" {
.go // The password: it is checked below.
.go if strings.HasPrefix(line, "-----BEGIN PRIVATE KEY-----") {⏎	return parse(line)
.ts password: string;
.json "password": "Forgot your password?",
.yml   password: ${{ secrets.DB_PASSWORD }}
.yml   password: $DB_PASSWORD
.yml   password: ${DB_PASSWORD:?}
.yml   password: !vault |
.yml   password:⏎    type: string
.yml   password_file: /run/secrets/db
.yml   id-token: write
.yml   key: cache-2027-linux-amd64
.yml kind: ConfigMap⏎data:⏎  mode: fast
.html <input type="password" name="password" class="sk-fading-circle-bounce-delay">
.md Set password: <your password>
.md See https://example.com:8443/a@b`
)

func TestSecretsAreFoundAndOrdinaryLinesAreNot(t *testing.T) {
	complete := strings.NewReplacer("§", "marmalade"+"Maze", "¶", strings.Repeat("FICT10NAL", 4))
	for cases, want := range map[string]bool{secrets: true, ordinary: false} {
		for c := range strings.SplitSeq(cases[1:], "\n") {
			ending, text, _ := strings.Cut(c, " ")
			lines := strings.Split(complete.Replace(text), "⏎")
			if line, _ := Find("a"+ending, lines, len(lines)); (line > 0) != want {
				t.Errorf("%s: want %t", c, want)
			}
		}
	}
}
