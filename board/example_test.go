package board_test

import (
	"fmt"
	"log"

	"rensa/board"
)

func ExampleBatch() {
	field, err := board.ParseField(`
		2.........
		1.........
		8.........`)
	if err != nil {
		log.Fatal(err)
	}
	var batch board.Batch
	batch.Add(field)
	batch.Add(board.Field{})

	ready := batch.ProbeDrops(board.DropProbe{})[0]
	fmt.Printf("a %d in column %d fires %d links\n", ready.Digit, ready.X, ready.Chain)
	fmt.Println(batch.Drop(board.Pack{0, 3, 9, 4}, board.Drop(1, 0)))
	// Output:
	// a 9 in column 1 fires 2 links
	// [2 0]
}
