package kernel

// The shape of a value network: one hidden layer, and a head for each question.
const (
	InputCount = 80
	Hidden     = 64
	// HiddenShift scales a hidden unit's sum down to 16 bits.
	HiddenShift = 4
)

// Inputs is what the network sees of one field.
type Inputs [InputCount]int16

// Layer is the hidden layer. The weights of two inputs are interleaved, as the
// multiply-and-add instructions want them.
type Layer struct {
	Weights [InputCount / 2][2 * Hidden]int16
	Bias    [Hidden]int32
}

// SetWeight sets the weight of one input in one hidden unit.
func (l *Layer) SetWeight(input, unit int, weight int16) { l.Weights[input/2][2*unit+input%2] = weight }

// Head weighs the hidden units.
type Head [Hidden]int16

// Infer runs the network on each of the inputs.
func (b *Batch) Infer(inputs []Inputs, layer *Layer, head *Head) []int32 {
	b.outputs = resized(b.outputs, len(inputs))
	if len(inputs) > 0 {
		b.ops.infer(&inputs[0], len(inputs), layer, head, &b.outputs[0])
	}
	return b.outputs
}
