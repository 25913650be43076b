package capacity

func declaredCount(n int, next func() int) {
	var values []int // want `give it capacity, with a bound if the count comes from input$`
	for range n {
		values = append(values, next())
	}
}
