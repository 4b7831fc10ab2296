// This suite tests what a plugin can be granted: the corpus, git, extra roots, checks and migrations.
package capabilities_test
