package kernel

// Outlook is what the inputs take from the coming packs and garbage.
type Outlook struct {
	Rows   int16                      // of garbage, still to land
	Holds  [outlookPacks]uint16       // bit d is set if that pack has digit d
	Supply [len(supplyPacks)][9]uint8 // the digits 1 to 9 in the first supplyPacks[i] packs
}

// OutlookDepth is the number of packs that an outlook covers.
const OutlookDepth = 7

const outlookPacks = 4

var supplyPacks = [...]int{0, 1, 2, 4, OutlookDepth}

// Add tells the outlook of a digit in the pack that comes after wait others.
func (o *Outlook) Add(wait int, digit uint8) {
	if wait < len(o.Holds) {
		o.Holds[wait] |= 1 << digit
	}
	for i, packs := range supplyPacks {
		if wait < packs {
			o.Supply[i][digit-1]++
		}
	}
}

// Where each input is. The trigger is the cell whose erasure sets off the best
// chain, and the rest is what that chain leaves behind. Stored weights depend on
// this list: a change needs a new version of their format, and a migration.
const (
	InChain       = iota // links of the best chain
	inSecondChain        // of the best chain from another column
	inReadyChain         // of the best chain whose trigger a pack can reach
	inFiringChain        // of the best such chain whose digit the next pack has
	inProbes             // erasures that start a chain
	inProbeLinks         // their links in all
	inTriggerRow
	inTriggerLift  // rows from the lower neighbouring column's top up to the trigger
	inTriggerCover // blocks on top of it
	inTriggerEdge  // columns between it and the nearer wall
	inTriggerFive
	inNeighbours // 4 columns around it, from its open side: height above it
	_
	_
	_
	InTop = iota
	inBlocks
	inRoughness
	inLowest
	inHighBlocks // blocks in the top four rows
	inRestTop
	inRestDigits
	inGarbage
	inRestAtTrigger // height of the rest under the trigger's three columns
	inHoldsChain    // for each coming pack: links of the best chain whose digit it has
)

// The inputs that come in runs.
const (
	inHoldsTrigger = inHoldsChain + outlookPacks   // for each: whether it has the trigger's digit
	inSpare        = inHoldsTrigger + outlookPacks // for each supply: the pairs that the rest could still make
	inPairs        = inSpare + len(supplyPacks)    // pairs by distance, straight then diagonal
	inRestPairs    = inPairs + 2*len(pairRanges)
	inTriggerStock = inRestPairs + 2*len(pairRanges) // the trigger's digit in the next 4 and 7 packs
	InPending      = inTriggerStock + 2
	inSockets      = InPending + 1    // for a lower block, then an upper one
	socketKinds    = outlookPacks + 1 // those that each coming pack fits, then all
)

// The tail is the best chain's last link.
const (
	inTailWidth = inSockets + 2*socketKinds + iota
	inTailRow
	inTailDistance // columns between it and the trigger
	inTailEdge     // and between it and the nearer wall
	inTailTop      // the higher of its outer columns
	inTailLowest
	inTailSides // 2 columns beside it: their heights
	_
	inTailSteps // 2 steps from it to those, in the rest
	_
	inTailRest // 4 columns, from one of those to the other: the rest's height above it
	_
	_
	_
	_ = uint(InputCount - inTailRest - 4) // all inputs fit
)

// ChainSignature is equal for fields that hold the same chain, and seldom for others.
func (in *Inputs) ChainSignature() (signature uint64) {
	used := in[inBlocks] - in[inRestDigits] - in[inGarbage]
	parts := [...]int16{in[InChain], in[inTriggerRow], in[inTriggerEdge], used, in[inTriggerStock], in[inTriggerStock+1]}
	for _, part := range parts {
		signature = signature<<8 | uint64(uint8(part))
	}
	return signature
}

// pairRanges are the distances in rows by which pairs are counted.
var pairRanges = [...][2]int{{2, 2}, {3, 3}, {4, 5}, {6, 9}}
