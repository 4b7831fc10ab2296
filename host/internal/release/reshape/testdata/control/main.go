// Command control takes every way there is of leaving a Go function and coming back to it, and prints what it computed.
package main

import (
	"fmt"
	"iter"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unsafe"
)

func main() {
	fmt.Println("tangled", tangled(3), tangled(40))
	fmt.Println("nested", nested(60))
	fmt.Println("deep", deep(20_000, [4]int{1, 2, 3, 4}))
	fmt.Println("shrunk", shrunk())
	fmt.Println("pipeline", pipeline(200))
	fmt.Println("pulled", pulled())
	fmt.Println("recovered", recovered(func() { panic("asked") }), alwaysPanics(), deferredInALoop(3))
	fmt.Println("faults", recovered(func() { print(**new(*int)) }), recovered(func() { _ = make([]int, 1)[len(trace())] }))
	fmt.Println("reflected", reflect.ValueOf(math.Pow).Call([]reflect.Value{reflect.ValueOf(1.5), reflect.ValueOf(-3.0)})[0])
	fmt.Println("numbers", float32(tangled(9))/7, math.MinInt64/int64(nested(4)), uint64(math.Ldexp(1.25, 63)))
	fmt.Println("trace", trace(), farOff(false))
}

// tangled has two loops that overlap, and each is entered in its middle.
func tangled(n int) (sum int) {
	i := 0
	if n%2 == 1 {
		goto second
	}
first:
	sum += i * 3
	runtime.Gosched()
second:
	if i++; i%3 == 0 && i < n {
		goto first
	}
	if sum ^= i; i < n {
		goto second
	}
	return sum
}

func nested(n int) (sum int) {
outer:
	for a := range n {
		for b := range n {
			switch {
			case b > a:
				continue outer
			case a*b > 2000:
				break outer
			case b%7 == 0:
				sum += len(fmt.Sprint(a, b))
			}
			sum += a ^ b
		}
	}
	for i := range n {
		sum += i
	}
	return sum
}

// deep moves its stack many times.
func deep(n int, carried [4]int) int {
	if n == 0 {
		runtime.GC()
		return carried[0]
	}
	local := &carried[n%4]
	*local += n
	return deep(n-1, carried)%1009 + *local
}

// shrunk allocates on a stack that has become much too large.
func shrunk() (sum int) {
	deep(20_000, [4]int{})
	var kept [64][]int
	for i := range 20_000 {
		kept[i%len(kept)] = slices.Repeat([]int{i}, 200)
		sum += kept[0][199]
	}
	return sum
}

func pipeline(n int) (sum int) {
	odd, even, done := make(chan int), make(chan int), make(chan struct{})
	go func() {
		defer close(done)
		for i := range n {
			[]chan int{even, odd}[i%2] <- i
		}
		runtime.Goexit()
	}()
	for {
		select {
		case i := <-odd:
			sum += i
		case i := <-even:
			sum -= 2 * i
		case <-done:
			return sum
		}
	}
}

func pulled() (words []string) {
	next, stop := iter.Pull(strings.FieldsSeq("one two three four"))
	defer stop()
	for word, more := next(); more && len(words) < 3; word, more = next() {
		words = append(words, word)
	}
	return words
}

//go:noinline
func recovered(f func()) (why string) {
	defer func() { why = fmt.Sprint(recover()) }()
	f()
	return "nothing"
}

// alwaysPanics can return only through the call that runs its defers, which no jump leads to.
//
//go:noinline
func alwaysPanics() (why any) {
	defer func() { why = recover() }()
	panic("always")
}

func deferredInALoop(n int) (order []int) {
	for i := range slices.Values(make([]int, n)) {
		defer func() { order, _ = append(order, i+len(order)), recover() }()
	}
	panic("at the end")
}

func trace() string {
	_, _, line, _ := runtime.Caller(1)
	return fmt.Sprint("line ", line)
}

// farOff names an address on its stack that is outside the memory.
//
//go:noinline
func farOff(taken bool) byte {
	near := [16]byte{1}
	if taken {
		return (*[1 << 28]byte)(unsafe.Pointer(&near))[1<<27]
	}
	return near[len(trace())-8]
}
