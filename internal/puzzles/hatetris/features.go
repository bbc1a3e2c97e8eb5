package hatetris

// The network's inputs are the patterns that a well shows. A pattern belongs
// to a zone, by its distance from the shelf, so what is learned on an empty
// well also serves on a heap of buried rows.
const (
	buriedRows = 2 // seen under the floor: clearing lines uncovers them
	patterns   = 1 << 12

	rowZones    = 10 // buried, then from 3 under the shelf to 5 over it
	gapZones    = 6  // buried, then from 2 under the shelf to 2 over it
	windowZones = 2  // at the shelf and over it
	extents     = (safeRows + 1) * (safeRows + 1)
)

// Where each kind of input starts.
const (
	windowInputs = 0                                     // 3 rows of 4 columns, at 4 places across
	placeInputs  = windowInputs + windowZones*4*patterns // the gaps' places in 2 rows
	sizeInputs   = placeInputs + 3*patterns              // the gaps' sizes in 3 rows
	rowInputs    = sizeInputs + gapZones*patterns
	floorInputs  = rowInputs + rowZones*(fullRow+1) // the floor with the height
	shelfInputs  = floorInputs + extents            // the shelf with the height
	levelInputs  = shelfInputs + extents            // the place of each row's gap, by its own height; version 1 lacks them
	featureCount = levelInputs + safeRows*gapPlaces

	maxActive = 2 + 8*(buriedRows+safeRows)
)

// feature is the number of an input.
type feature = uint32

// zone holds the first inputs of a row's patterns.
type zone struct{ row, places, sizes feature }

// zones is indexed by the row's height over the shelf plus safeRows. Its first
// entry is for buried rows.
var zones = makeZones()

func makeZones() (all [2*safeRows + 1]zone) {
	all[0] = zone{rowInputs, placeInputs, sizeInputs}
	for i := 1; i < len(all); i++ {
		over := i - safeRows
		all[i] = zone{
			row:    feature(rowInputs + (min(max(over, -3), 5)+4)*(fullRow+1)),
			places: feature(placeInputs + (min(max(over, -1), 1)+1)*patterns),
			sizes:  feature(sizeInputs + (min(max(over, -2), 2)+3)*patterns),
		}
	}
	return all
}

// features lists the active inputs of a well in the buffer.
func (w *well) features(buffer *[maxActive]feature) []feature {
	height := w.height()
	floor, shelf := w.survey(height)
	buffer[0] = feature(floorInputs + floor*(safeRows+1) + height)
	buffer[1] = feature(shelfInputs + (shelf+1)*(safeRows+1) + height)
	n := 2

	// Each of these covers the row and those just over it.
	var places, sizes feature
	var windows uint64 // one a 16-bit lane
	for y := height - 1; y >= floor-buriedRows; y-- {
		row, z := w.row(y), &zones[0]
		if y >= floor {
			z = &zones[y-shelf+safeRows]
		}
		places = (places*gapPlaces + feature(gaps[row].place)) % patterns
		sizes = (sizes*gapSizes + feature(gaps[row].size)) % patterns
		next := (*[8]feature)(buffer[n:])
		next[0], next[1], next[2] = z.row+feature(row), z.places+places, z.sizes+sizes
		next[3] = feature(levelInputs+max(y, 0)*gapPlaces) + feature(gaps[row].place)
		n += 4
		if y < shelf-1 {
			continue
		}
		slices := uint64(row) * (1 | 1<<14 | 1<<28 | 1<<42) & (15 * eachLane) // from columns 0, 2, 4 and 6
		windows = (windows<<4 | slices) & ((patterns - 1) * eachLane)
		lanes := windows + patterns*0x0003_0002_0001_0000
		if y > shelf {
			lanes += 4 * patterns * eachLane
		}
		next[4], next[5] = feature(uint16(lanes)), feature(uint16(lanes>>16))
		next[6], next[7] = feature(uint16(lanes>>32)), feature(lanes>>48)
		n += 4
	}
	return buffer[:n]
}
