package schemas

// Records that only this plugin can write.
#Collection: {
	// Every record is checked against it at commit.
	record!: _ @contract()
	// Raise it when stored records would not fit the new type. A change that they
	// all fit needs nothing; any other is refused, and the records stay as they are.
	version: *1 | int & >0
	// Earlier versions whose records the module converts, all or none, at first use.
	migratesFrom?: [...int & >0]
	// The string field that identifies a record in the whole collection.
	key: *"id" | #Field
	// The string field that says where a record belongs, such as a project. It
	// never changes, and a reference cannot lead into another scope.
	scope?: #Field
	// Fields to filter and count by. A filter on a list reads the whole scope.
	indexes?: [...#Field]
	// Strings that text search reads.
	search?: [...#Path]
	// Strings that must be the key of a record in the named collection: one of
	// this plugin's, "plugin.collection" if it may read that, or "host.approvals".
	references?: [#Path]: string
	// Records can be added, and never replaced or deleted.
	appendOnly: *false | bool
	// Fields of free text, which can change even so. Erasing a record blanks its
	// own, and scrubs their words from those of every other collection in the
	// scope that is the same plugin's or refers to one of that plugin's. Words
	// stay where a record that is not erased, and is referred to, has them too.
	erasable?: [...#Path]
}
