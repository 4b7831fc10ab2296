package store

// FindOutFor lets a test give up early on a commit that was not answered.
var FindOutFor = &findOutFor
