package concat

func commented(names []string) string {
	var (
		sep  = ","
		list = "id" // note
	)
	for _, name := range names {
		list += sep + name // want `list is copied whole`
	}
	return list
}

func commentInStep(names []string) (list string) {
	for _, name := range names {
		list += /* no separator */ name // want `list is copied whole`
	}
	return list
}

func assignedByRange(letters, words []string) string {
	word := ""
	for _, letter := range letters {
		word += letter // want `word is copied whole`
	}
	for _, word = range words {
	}
	return word
}
