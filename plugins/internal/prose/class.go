package prose

// A Class is a set of the kinds of word that the lists in languages/ name.
type Class uint64

// The classes. A list names each in small letters.
const (
	Common Class = 1 << iota // frequent words, which only tell the language

	// What governs other words.

	Negation   // of what follows: "not", "nobody", "hardly"
	Final      // a negation of what came before: "nicht", "ません"
	Trailing   // undoes the words just before it: "to nobody", "unless"
	Doubt      // "doubt", "wish", "supposed to"
	Hedge      // of the next few words: "almost", "without"
	Affix      // "un", "free", when joined to a word
	Condition  // "if"
	Would      // what a condition is the condition of
	Only       // confines a statement to a later When or Condition
	When       // "when", "after"
	Question   // opens a question
	Hearsay    // "says", "was told"
	Rejection  // of what was reported: "is wrong"
	Retraction // of anything, as a clause of its own: "just kidding"
	Idiom      // has a listed word without its meaning: "not only"
	Answer     // negates nothing when it stands alone: "no", "don't know"

	// The shape of a sentence.

	Embedding   // takes a clause: "think", "sure"
	That        // opens that clause
	But         // opens a contrast
	Because     // always opens a clause
	And         // opens a clause if a subject follows
	Or          // ends a list
	Ending      // closes a clause: "けど", "*지만"
	Subject     // can only start a clause: "I", "it was"
	Article     // "the", "my"
	Auxiliary   // "was", "can"
	Verb        // other frequent verbs
	Preposition // "on", "for"
	Superlative // "best"
	Filler      // "um", "you know"
	Aside       // a filler when commas set it off: "like", "to be honest"

	// Who speaks.

	Said        // announces speech, whoever its subject is
	Remarked    // does so after a speaker's name: "noted"
	According   // puts the speaker after it: "according to"
	Quotative   // comes between a quotation and its speaker: "as", "と"
	Bystander   // puts someone else after it: "unlike"
	Someone     // a speaker with no name: "another"
	FirstPerson // "me", "my"
	ThirdPerson // "he", "she"
	Label       // with a number, a speaker's name: "participant"
	NotName     // often has a capital, and names no speaker
	Naming      // makes the quoted words beside it the name of a thing: "button", "taps"

	// Figures.

	Number       // with its value: "twelve=12"
	Fraction     // with its value: "third=1/3"
	Percent      // "%", "per cent"
	OutOf        // between the two numbers of a ratio
	Of           // between a figure and its unit
	People       // any people, in the plural
	Participants // the people of a study
	Role         // people of one kind
	Measure      // a unit that is not people: "minutes"
	Ordinal      // makes the next number a name or a score: "step", "rated"
	About        // "roughly"
	Over         // "more than"
	Under        // "fewer than"
	Sample       // makes the next count the size of the study: "interviewed"
	Most         // more than half
	Every        // "all", "everyone"
	None         // "no", "nobody"
	Anyone       // stands for people by itself: "everyone", "nobody"
	Opinion      // a verb that only a person who was asked can bear out: "trusts", "gave up"
)

// cautious are the classes that can only make a check stricter. They are taken from any language that a
// sentence may be in, and the others only from the likeliest.
const cautious = Negation | Final | Trailing | Doubt | Hedge | Affix | Rejection | Retraction | Said | Percent

var classNames = map[string]Class{
	"common": Common, "negation": Negation, "final": Final, "trailing": Trailing, "doubt": Doubt, "hedge": Hedge,
	"affix": Affix, "condition": Condition, "would": Would, "question": Question, "hearsay": Hearsay,
	"rejection": Rejection, "retraction": Retraction, "idiom": Idiom, "answer": Answer, "embedding": Embedding,
	"that": That, "but": But, "because": Because, "and": And, "or": Or, "ending": Ending, "subject": Subject,
	"article": Article, "auxiliary": Auxiliary, "verb": Verb, "preposition": Preposition,
	"superlative": Superlative, "filler": Filler, "aside": Aside, "said": Said, "remarked": Remarked,
	"according": According, "quotative": Quotative,
	"bystander": Bystander, "someone": Someone, "firstperson": FirstPerson,
	"thirdperson": ThirdPerson, "label": Label, "notname": NotName, "number": Number, "fraction": Fraction,
	"percent": Percent, "outof": OutOf, "of": Of, "people": People, "participants": Participants, "role": Role,
	"measure": Measure, "ordinal": Ordinal, "about": About, "over": Over, "under": Under, "sample": Sample,
	"most": Most, "every": Every, "none": None, "anyone": Anyone, "opinion": Opinion,
	"only": Only, "when": When, "naming": Naming,
}
