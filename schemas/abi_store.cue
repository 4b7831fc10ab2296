package abi

// Typed records. A collection is one of the plugin's own, or "plugin.collection" for one that grants.store lets it
// read. All of a call's reads see one moment. Writes take effect when the call commits, which is when their types and
// references are checked, and one that is refused fails the whole call.
capabilities: store: {
	// Returns those of the records that exist, once each and in order, with the call's own writes. If several hold
	// more than 8 MiB together it fails with LIMIT_EXCEEDED and the details {"limit": "records"}: ask for fewer.
	store_get: {
		request: {
			_#Keys
			// If set, the only fields returned of a stored record.
			fields?: [...string]
		}
		result: [...#Own]
	}

	// Returns one page of committed records.
	store_list: {
		request: {
			collection!: string
			#Query
		}
		result: #Page
	}

	// Counts committed records. Of the query's paging it uses only the limit, for groups.
	store_count: {
		request: {
			collection!: string
			#Query

			// An indexed field, to count the records that have each of its values.
			by?: string
		}
		result: #Counts
	}

	// Adds or replaces records.
	store_put: request: {collection!: string, records!: [...#Own]}

	// Removes records, unless others refer to them.
	store_delete: request: _#Keys

	// Blanks the erasable fields of records, scrubs their words from other collections as the manifest's reference
	// describes, and removes the old bytes from the store's files. The call's own puts follow it.
	store_erase: request: {
		_#Keys

		// Names to scrub with them, where they are written as names and no record that stands and is referred to has them.
		names?: [...string]
	}

	// Removes whole scopes: every record of this plugin in them, and every record of any plugin that refers to those.
	// The collection's key must be its scope, and only a command may purge.
	store_purge: request: _#Keys

	// Returns a sentence for the person who asked for an erasure or a purge, if the store keeps the words somewhere
	// that those cannot reach, such as PostgreSQL's write-ahead log. Otherwise it is empty.
	store_remains: result: string
} @sdk(apart)

// _#Keys names some records.
_#Keys: {
	collection!: string
	ids!: [...string]
}

// #Query selects records.
#Query: {
	// Keeps to one value of the collection's scope field.
	scope?: string
	// Indexed fields, and what each must equal or, if it is a list, contain.
	where?: #Where
	// Ranks records by these words, and leaves out those with none of them.
	search?: string
	// Makes a search keep to records with all of its first 32 words, and not rank them, which is far cheaper.
	allWords?: bool
	// If set, the only fields returned. Decoding is slow in a module, so ask for few.
	fields?: [...string]
	// Reverses the order, which is that of first writing.
	newestFirst?: bool
	// The next cursor of an earlier page.
	cursor?: string
	// The most records in a page: 100 if zero, and at most 10,000.
	limit?: int
	// Ends a page early, though never before its first record. It is 8 MiB if zero, and at most that.
	bytes?: int
}

// #Where is a filter, by field. A list of up to 100 values matches any of them.
#Where: {[string]: string | int | bool | [...string | int | bool]} @sdk(type="map[string]any")

// #Page is some of the records that a query selects.
#Page: {
	records!: [...#Own]
	// Empty on the last page.
	nextCursor: *"" | string
}

// #Counts says how many records a query selects.
#Counts: {
	total!: int
	// How many values the field has.
	distinct: *0 | int
	// The commonest of them, first.
	groups: [...#Group]
}

// #Group is how many records have one value of a field.
#Group: {
	value!: string
	count!: int
}
