name:        "courier"
description: "Sends HTTP requests"

grants: {
	client: true
	http: {
		hosts: ["site.example"]
		secrets: SITE_TOKEN: {host: "site.example", prefix: "Bearer "}
	}
}

collections: sent: record: id!: string

#Send: {
	description: "Send a request."
	input: {url!: string, method?: string, then?: "ask" | "count"}
	output: {status!: int, said!: string}
}

tools: {
	send: #Send
	look: {#Send, readOnly: true, seconds: 1}
}
