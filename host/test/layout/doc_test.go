// This suite tests rules that hold across the repository.
package layout_test
