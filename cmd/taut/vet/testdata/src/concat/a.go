package concat

func plusEquals(words []string) string {
	s := ""
	for _, word := range words {
		s += word // want `s is copied whole each time`
	}
	return s
}

func plus(s string, rows [][]string) string {
	for _, row := range rows {
		for _, word := range row {
			if word == "" {
				return "blank"
			}
			s = s + word + "," // want `s is copied whole`
		}
		s += "\n"
	}
	return s
}

type page struct{ text string }

func withoutFix(words []string, p *page) (result string) {
	for _, word := range words {
		if word == "" {
			return
		}
		result += word // want `result is copied whole`
		p.text += word // want `p.text is copied whole`
	}
	var joined string
	for _, word := range words {
		if joined != "" {
			joined = joined + "," // want `joined is copied whole`
		}
		joined = joined + word
	}
	return joined
}

func harmless(words []string, pages []*page, use func(string)) {
	var once, path, line string
	sum := 0
	for i, word := range words {
		word += "!"
		pages[i].text += word
		sum += i
		path += "/" + word
		use(path)
		line = ""
		line += word
		if word == "" {
			once += word
			break
		}
	}
	for _, p := range pages {
		p.text += once
	}
}
