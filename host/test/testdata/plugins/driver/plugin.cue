name: "driver"

settings: origins: {description: "origins", type: [...string], operatorOnly: true}
settings: program: {description: "a program", type: string, operatorOnly: true}

grants: client: true
grants: browser: origins: "origins"
grants: adapter: echo: command:  "program"
grants: adapter: other: command: "program"

tools: [string]: {description: "Says how a browser and two adapters answer.", output: said!: string}
tools: drive: {}
tools: ask: {}
tools: look: readOnly: true
