// This suite holds the fuzz targets that need a host, a repository or a server.
package fuzz_test
