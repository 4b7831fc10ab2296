name:        "shelf"
description: "Keeps records whose type the tests change"

collections: books: {
	record: {id!: string, pages!: string}
	appendOnly: true
}

tools: {
	shelve: {description: "Store a record as it is given.", input: {...}, output: {}}
	books: {description: "List the records.", readOnly: true, input: search?: string, output: books!: [...{...}]}
}
