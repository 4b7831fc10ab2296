import "strings"

#ID:   string & =~"\\S" & strings.MaxRunes(100)
#Line: string & =~"\\S" & strings.MaxRunes(300)
#Text: string & =~"\\S" & strings.MaxRunes(20000)

// From sd_project_create.
#ProjectID: #ID

// From sd_artifact_write.
#ArtifactID: #ID

// The nextCursor of the page before.
#Cursor: #ID

#Page: {
	total!: int
	// Present if there is more: pass it as cursor.
	nextCursor?: string
} @go(type=engagement.Paging)

#Paged: {
	// The most to return.
	limit:   *50 | int & >=1 & <=500
	cursor?: #Cursor
} @go(type=engagement.PageRequest)

#Path: string & =~"\\S" & strings.MaxRunes(1000)

#SizedFile: {path!: string, bytes!: int}
