package cart

func Total() int { return price }

func Tax() int { return rate }
