package shop

// Catalog is every product. The products and their reviews are invented.
var Catalog = []*Product{
	{
		ID: "everyday-mug", Title: "Everyday Mug", Collection: Table, SymbolID: "mug",
		Description: "Stoneware mug with a wide handle. Holds 350 ml and goes in the dishwasher.",
		Variants: []Variant{
			{ID: "everyday-mug-moss", Color: "moss", Price: 2400, Stock: 9},
			{ID: "everyday-mug-clay", Color: "clay", Price: 2400, Stock: 16},
			{ID: "everyday-mug-slate", Color: "slate", Price: 2400, Stock: 0},
		},
		Reviews: []Review{{5, "I <3 this mug. The handle is <b>just</b> right."}, {4, "Keeps coffee warm for ages."}},
	},
	{
		ID: "tall-latte-mug", Title: "Tall Latte Mug", Collection: Table, SymbolID: "mug",
		Description: "A narrow 450 ml mug that fits under most espresso machines.",
		Variants: []Variant{
			{ID: "tall-latte-mug-chalk", Color: "chalk", Price: 2800, Stock: 11},
			{ID: "tall-latte-mug-ink", Color: "ink", Price: 2800, Stock: 18},
		},
		Reviews: []Review{{5, "Fits my machine with room to spare."}},
	},
	{
		ID: "espresso-cup", Title: "Espresso Cup", Collection: Table, SymbolID: "cup",
		Description: "Thick-walled 90 ml cup with a saucer, for short coffee.",
		Variants: []Variant{
			{ID: "espresso-cup-chalk", Color: "chalk", Price: 1400, Stock: 6},
			{ID: "espresso-cup-rust", Color: "rust", Price: 1400, Stock: 13},
			{ID: "espresso-cup-ink", Color: "ink", Price: 1400, Stock: 20},
		},
		Reviews: []Review{{4, "Small, heavy and hard to chip."}},
	},
	{
		ID: "tea-cup-and-saucer", Title: "Tea Cup and Saucer", Collection: Table, SymbolID: "cup",
		Description: "Thin porcelain cup with a deep saucer that holds a biscuit.",
		Variants: []Variant{
			{ID: "tea-cup-and-saucer-sky", Color: "sky", Price: 2200, Stock: 8},
			{ID: "tea-cup-and-saucer-rose", Color: "rose", Price: 2200, Stock: 15},
		},
	},
	{
		ID: "round-teapot", Title: "Round Teapot", Collection: Table, SymbolID: "teapot",
		Description: "A 900 ml teapot with a steel strainer and a spout that does not drip.",
		Variants: []Variant{
			{ID: "round-teapot-moss", Color: "moss", Price: 5600, Stock: 3},
			{ID: "round-teapot-ink", Color: "ink", Price: 5600, Stock: 10},
			{ID: "round-teapot-clay", Color: "clay", Price: 5600, Stock: 17},
		},
		Reviews: []Review{{5, "It really does not drip."}, {4, "The lid is a little loose."}},
	},
	{
		ID: "teapot-for-one", Title: "Teapot for One", Collection: Table, SymbolID: "teapot",
		Description: "A 400 ml teapot for a slow cup of loose tea.",
		Variants: []Variant{
			{ID: "teapot-for-one-honey", Color: "honey", Price: 3800, Stock: 5},
			{ID: "teapot-for-one-sky", Color: "sky", Price: 3800, Stock: 12},
		},
		Reviews: []Review{{5, "Exactly two cups."}},
	},
	{
		ID: "breakfast-bowl", Title: "Breakfast Bowl", Collection: Table, SymbolID: "bowl",
		Description: "Deep stoneware bowl for porridge, soup or noodles.",
		Variants: []Variant{
			{ID: "breakfast-bowl-chalk", Color: "chalk", Price: 1900, Stock: 19},
			{ID: "breakfast-bowl-moss", Color: "moss", Price: 1900, Stock: 0},
			{ID: "breakfast-bowl-rust", Color: "rust", Price: 1900, Stock: 14},
		},
		Reviews: []Review{{5, "Stacks well."}},
	},
	{
		ID: "serving-bowl", Title: "Serving Bowl", Collection: Table, SymbolID: "bowl",
		Description: "Wide, low bowl for salad or fruit, glazed inside and raw outside.",
		Variants: []Variant{
			{ID: "serving-bowl-clay-medium", Color: "clay", Size: "Medium", Price: 4800, Stock: 2},
			{ID: "serving-bowl-clay-large", Color: "clay", Size: "Large", Price: 6200, Stock: 9},
			{ID: "serving-bowl-slate-medium", Color: "slate", Size: "Medium", Price: 4800, Stock: 16},
			{ID: "serving-bowl-slate-large", Color: "slate", Size: "Large", Price: 6200, Stock: 4},
		},
		Reviews: []Review{{4, "Heavier than I expected."}},
	},
	{
		ID: "dinner-plate", Title: "Dinner Plate", Collection: Table, SymbolID: "plate",
		Description: "A 27 cm plate with a raised rim.",
		Variants: []Variant{
			{ID: "dinner-plate-chalk", Color: "chalk", Price: 2600, Stock: 11},
			{ID: "dinner-plate-slate", Color: "slate", Price: 2600, Stock: 18},
			{ID: "dinner-plate-moss", Color: "moss", Price: 2600, Stock: 6},
		},
	},
	{
		ID: "water-jug", Title: "Water Jug", Collection: Table, SymbolID: "jug",
		Description: "A 1.2 litre jug that fits a fridge door.",
		Variants: []Variant{
			{ID: "water-jug-sky", Color: "sky", Price: 4200, Stock: 13},
			{ID: "water-jug-chalk", Color: "chalk", Price: 4200, Stock: 20},
		},
		Reviews: []Review{{5, "Pours cleanly."}},
	},
	{
		ID: "pantry-jar", Title: "Pantry Jar", Collection: Kitchen, SymbolID: "jar",
		Description: "Storage jar with a sealed beech lid, for coffee, tea or rice.",
		Variants: []Variant{
			{ID: "pantry-jar-chalk-small", Color: "chalk", Size: "Small", Price: 2100, Stock: 8},
			{ID: "pantry-jar-chalk-large", Color: "chalk", Size: "Large", Price: 3000, Stock: 15},
			{ID: "pantry-jar-honey-small", Color: "honey", Size: "Small", Price: 2100, Stock: 3},
			{ID: "pantry-jar-honey-large", Color: "honey", Size: "Large", Price: 3000, Stock: 10},
		},
		Reviews: []Review{{5, "Coffee stays fresh."}},
	},
	{
		ID: "salt-cellar", Title: "Salt Cellar", Collection: Kitchen, SymbolID: "jar",
		Description: "A small lidded pot for flaky salt beside the stove.",
		Variants: []Variant{
			{ID: "salt-cellar-ink", Color: "ink", Price: 1600, Stock: 17},
			{ID: "salt-cellar-clay", Color: "clay", Price: 1600, Stock: 5},
		},
	},
	{
		ID: "cast-iron-skillet", Title: "Cast Iron Skillet", Collection: Kitchen, SymbolID: "pan",
		Description: "Seasoned skillet for any hob, oven or campfire.",
		Variants: []Variant{
			{ID: "cast-iron-skillet-ink-20cm", Color: "ink", Size: "20cm", Price: 6400, Stock: 12},
			{ID: "cast-iron-skillet-ink-26cm", Color: "ink", Size: "26cm", Price: 8200, Stock: 19},
		},
		Reviews: []Review{{5, "Better every month."}, {3, "Needs more care than I give it."}},
	},
	{
		ID: "enamel-frying-pan", Title: "Enamel Frying Pan", Collection: Kitchen, SymbolID: "pan",
		Description: "Enamelled steel pan that needs no seasoning.",
		Variants: []Variant{
			{ID: "enamel-frying-pan-rust", Color: "rust", Price: 7200, Stock: 7},
			{ID: "enamel-frying-pan-sky", Color: "sky", Price: 7200, Stock: 14},
		},
		Reviews: []Review{{4, "Easy to clean."}},
	},
	{
		ID: "bread-board", Title: "Bread Board", Collection: Kitchen, SymbolID: "board",
		Description: "Oiled beech board with a hanging hole.",
		Variants: []Variant{
			{ID: "bread-board-honey-small", Color: "honey", Size: "Small", Price: 3400, Stock: 2},
			{ID: "bread-board-honey-large", Color: "honey", Size: "Large", Price: 4600, Stock: 9},
		},
		Reviews: []Review{{5, "No warping after a year."}},
	},
	{
		ID: "cheese-board", Title: "Cheese Board", Collection: Kitchen, SymbolID: "board",
		Description: "A slim board for serving cheese, with a food-safe stain.",
		Variants: []Variant{
			{ID: "cheese-board-clay", Color: "clay", Price: 4400, Stock: 16},
			{ID: "cheese-board-ink", Color: "ink", Price: 4400, Stock: 4},
		},
	},
	{
		ID: "linen-tea-towel", Title: "Linen Tea Towel", Collection: Kitchen, SymbolID: "cloth",
		Description: "Washed linen towel that dries glasses without lint.",
		Variants: []Variant{
			{ID: "linen-tea-towel-rust", Color: "rust", Price: 1500, Stock: 11},
			{ID: "linen-tea-towel-moss", Color: "moss", Price: 1500, Stock: 18},
			{ID: "linen-tea-towel-sky", Color: "sky", Price: 1500, Stock: 6},
		},
		Reviews: []Review{{5, "Softer with each wash."}},
	},
	{
		ID: "napkin-set", Title: "Napkin Set", Collection: Kitchen, SymbolID: "cloth",
		Description: "Four linen napkins with mitred corners.",
		Variants: []Variant{
			{ID: "napkin-set-chalk", Color: "chalk", Price: 3200, Stock: 13},
			{ID: "napkin-set-rose", Color: "rose", Price: 3200, Stock: 20},
		},
	},
	{
		ID: "mixing-bowl", Title: "Mixing Bowl", Collection: Kitchen, SymbolID: "bowl",
		Description: "A 3 litre bowl with a gripping foot.",
		Variants: []Variant{
			{ID: "mixing-bowl-honey", Color: "honey", Price: 3600, Stock: 8},
			{ID: "mixing-bowl-chalk", Color: "chalk", Price: 3600, Stock: 15},
		},
		Reviews: []Review{{4, "Does not slide about."}},
	},
	{
		ID: "milk-jug", Title: "Milk Jug", Collection: Kitchen, SymbolID: "jug",
		Description: "A 250 ml jug for milk, cream or dressing.",
		Variants: []Variant{
			{ID: "milk-jug-chalk", Color: "chalk", Price: 1800, Stock: 3},
			{ID: "milk-jug-rose", Color: "rose", Price: 1800, Stock: 10},
			{ID: "milk-jug-moss", Color: "moss", Price: 1800, Stock: 0},
		},
	},
	{
		ID: "cedar-candle", Title: "Cedar Candle", Collection: Living, SymbolID: "candle",
		Description: "Soy wax candle that smells of cedar and smoke. Burns for 45 hours.",
		Variants: []Variant{
			{ID: "cedar-candle-moss", Color: "moss", Price: 2600, Stock: 5},
		},
		Reviews: []Review{{5, "Smells like a cabin."}, {4, "Strong in a small room."}},
	},
	{
		ID: "fig-candle", Title: "Fig Candle", Collection: Living, SymbolID: "candle",
		Description: "Soy wax candle that smells of fig leaf. Burns for 45 hours.",
		Variants: []Variant{
			{ID: "fig-candle-rose", Color: "rose", Price: 2600, Stock: 12},
		},
		Reviews: []Review{{5, "I reuse the pot for pens."}},
	},
	{
		ID: "table-lamp", Title: "Table Lamp", Collection: Living, SymbolID: "lamp",
		Description: "Ceramic lamp with a linen shade and a warm bulb.",
		Variants: []Variant{
			{ID: "table-lamp-clay", Color: "clay", Price: 11800, Stock: 19},
			{ID: "table-lamp-slate", Color: "slate", Price: 11800, Stock: 7},
		},
		Reviews: []Review{{5, "A lovely soft light."}},
	},
	{
		ID: "bedside-lamp", Title: "Bedside Lamp", Collection: Living, SymbolID: "lamp",
		Description: "A small dimmable lamp for reading in bed.",
		Variants: []Variant{
			{ID: "bedside-lamp-honey", Color: "honey", Price: 7900, Stock: 14},
			{ID: "bedside-lamp-sky", Color: "sky", Price: 7900, Stock: 2},
		},
	},
	{
		ID: "wool-throw", Title: "Wool Throw", Collection: Living, SymbolID: "cloth",
		Description: "Lambswool blanket, 130 by 180 cm, with a rolled fringe.",
		Variants: []Variant{
			{ID: "wool-throw-rust", Color: "rust", Price: 12900, Stock: 9},
			{ID: "wool-throw-slate", Color: "slate", Price: 12900, Stock: 16},
			{ID: "wool-throw-moss", Color: "moss", Price: 12900, Stock: 4},
		},
		Reviews: []Review{{5, "Warm and not itchy."}, {5, "The cat has claimed it."}},
	},
	{
		ID: "linen-cushion", Title: "Linen Cushion", Collection: Living, SymbolID: "cushion",
		Description: "Feather-filled cushion with a washable linen cover.",
		Variants: []Variant{
			{ID: "linen-cushion-honey", Color: "honey", Price: 4600, Stock: 11},
			{ID: "linen-cushion-rose", Color: "rose", Price: 4600, Stock: 18},
			{ID: "linen-cushion-moss", Color: "moss", Price: 4600, Stock: 6},
		},
		Reviews: []Review{{4, "Plump, and the zip is hidden."}},
	},
	{
		ID: "floor-cushion", Title: "Floor Cushion", Collection: Living, SymbolID: "cushion",
		Description: "A firm 70 cm cushion in heavy canvas.",
		Variants: []Variant{
			{ID: "floor-cushion-slate", Color: "slate", Price: 8400, Stock: 13},
			{ID: "floor-cushion-clay", Color: "clay", Price: 8400, Stock: 20},
		},
	},
	{
		ID: "bud-vase", Title: "Bud Vase", Collection: Living, SymbolID: "vase",
		Description: "A narrow vase for one or two stems.",
		Variants: []Variant{
			{ID: "bud-vase-rose", Color: "rose", Price: 1700, Stock: 8},
			{ID: "bud-vase-sky", Color: "sky", Price: 1700, Stock: 15},
			{ID: "bud-vase-chalk", Color: "chalk", Price: 1700, Stock: 0},
		},
		Reviews: []Review{{5, "Makes one tulip look intended."}},
	},
	{
		ID: "floor-vase", Title: "Floor Vase", Collection: Living, SymbolID: "vase",
		Description: "A 55 cm vase for branches and dried grass.",
		Variants: []Variant{
			{ID: "floor-vase-clay", Color: "clay", Price: 9600, Stock: 10},
			{ID: "floor-vase-ink", Color: "ink", Price: 9600, Stock: 17},
		},
	},
	{
		ID: "window-planter", Title: "Window Planter", Collection: Garden, SymbolID: "planter",
		Description: "Plant pot with a drainage hole and a saucer.",
		Variants: []Variant{
			{ID: "window-planter-clay-small", Color: "clay", Size: "Small", Price: 2300, Stock: 5},
			{ID: "window-planter-clay-large", Color: "clay", Size: "Large", Price: 3400, Stock: 12},
			{ID: "window-planter-chalk-small", Color: "chalk", Size: "Small", Price: 2300, Stock: 19},
			{ID: "window-planter-chalk-large", Color: "chalk", Size: "Large", Price: 3400, Stock: 7},
		},
		Reviews: []Review{{5, "My basil is thriving."}},
	},
	{
		ID: "herb-pot", Title: "Herb Pot", Collection: Garden, SymbolID: "planter",
		Description: "A 10 cm pot for one kitchen herb.",
		Variants: []Variant{
			{ID: "herb-pot-clay", Color: "clay", Price: 1300, Stock: 14},
			{ID: "herb-pot-moss", Color: "moss", Price: 1300, Stock: 2},
			{ID: "herb-pot-sky", Color: "sky", Price: 1300, Stock: 9},
		},
	},
	{
		ID: "frostproof-planter", Title: "Frostproof Planter", Collection: Garden, SymbolID: "planter",
		Description: "A high-fired outdoor pot that can stay out all winter.",
		Variants: []Variant{
			{ID: "frostproof-planter-slate", Color: "slate", Price: 5800, Stock: 16},
			{ID: "frostproof-planter-rust", Color: "rust", Price: 5800, Stock: 4},
		},
		Reviews: []Review{{4, "Survived two frosts."}},
	},
	{
		ID: "watering-jug", Title: "Watering Jug", Collection: Garden, SymbolID: "jug",
		Description: "Indoor watering jug with a long lip. Holds 1.5 litres.",
		Variants: []Variant{
			{ID: "watering-jug-moss", Color: "moss", Price: 3300, Stock: 11},
			{ID: "watering-jug-honey", Color: "honey", Price: 3300, Stock: 18},
		},
	},
	{
		ID: "citronella-candle", Title: "Citronella Candle", Collection: Garden, SymbolID: "candle",
		Description: "An outdoor candle with a thick wick that stays lit in a breeze.",
		Variants: []Variant{
			{ID: "citronella-candle-honey", Color: "honey", Price: 2200, Stock: 6},
		},
		Reviews: []Review{{3, "Nice light; the midges were unimpressed."}},
	},
	{
		ID: "harvest-bag", Title: "Harvest Bag", Collection: Garden, SymbolID: "bag",
		Description: "Waxed canvas bag that stands open while you pick.",
		Variants: []Variant{
			{ID: "harvest-bag-moss", Color: "moss", Price: 3900, Stock: 13},
			{ID: "harvest-bag-clay", Color: "clay", Price: 3900, Stock: 20},
		},
	},
	{
		ID: "canvas-tote", Title: "Canvas Tote", Collection: Everyday, SymbolID: "bag",
		Description: "Heavy cotton tote bag with an inside pocket.",
		Variants: []Variant{
			{ID: "canvas-tote-chalk", Color: "chalk", Price: 2900, Stock: 0},
			{ID: "canvas-tote-ink", Color: "ink", Price: 2900, Stock: 15},
			{ID: "canvas-tote-rust", Color: "rust", Price: 2900, Stock: 3},
		},
		Reviews: []Review{{5, "Carries a week of groceries."}},
	},
	{
		ID: "steel-bottle", Title: "Steel Bottle", Collection: Everyday, SymbolID: "bottle",
		Description: "Insulated water bottle: cold for a day, hot for twelve hours.",
		Variants: []Variant{
			{ID: "steel-bottle-sky-500ml", Color: "sky", Size: "500ml", Price: 3100, Stock: 10},
			{ID: "steel-bottle-sky-750ml", Color: "sky", Size: "750ml", Price: 3700, Stock: 17},
			{ID: "steel-bottle-ink-500ml", Color: "ink", Size: "500ml", Price: 3100, Stock: 5},
			{ID: "steel-bottle-ink-750ml", Color: "ink", Size: "750ml", Price: 3700, Stock: 12},
			{ID: "steel-bottle-moss-500ml", Color: "moss", Size: "500ml", Price: 3100, Stock: 19},
			{ID: "steel-bottle-moss-750ml", Color: "moss", Size: "750ml", Price: 3700, Stock: 7},
		},
		Reviews: []Review{{5, "Ice lasts all day."}, {4, "Dents if you drop it."}},
	},
	{
		ID: "coffee-flask", Title: "Coffee Flask", Collection: Everyday, SymbolID: "bottle",
		Description: "A leakproof 350 ml flask for coffee or tea on the move.",
		Variants: []Variant{
			{ID: "coffee-flask-rust", Color: "rust", Price: 3500, Stock: 14},
			{ID: "coffee-flask-slate", Color: "slate", Price: 3500, Stock: 2},
		},
	},
	{
		ID: "dot-grid-notebook", Title: "Dot Grid Notebook", Collection: Everyday, SymbolID: "book",
		Description: "A5 notebook of 160 pages that lies flat and takes fountain pen ink.",
		Variants: []Variant{
			{ID: "dot-grid-notebook-ink", Color: "ink", Price: 1800, Stock: 9},
			{ID: "dot-grid-notebook-honey", Color: "honey", Price: 1800, Stock: 16},
			{ID: "dot-grid-notebook-rose", Color: "rose", Price: 1800, Stock: 4},
		},
		Reviews: []Review{{5, "No bleed at all."}},
	},
	{
		ID: "recipe-journal", Title: "Recipe Journal", Collection: Everyday, SymbolID: "book",
		Description: "A cloth-bound book for 100 recipes, with a wipeable cover.",
		Variants: []Variant{
			{ID: "recipe-journal-moss", Color: "moss", Price: 2400, Stock: 11},
			{ID: "recipe-journal-rust", Color: "rust", Price: 2400, Stock: 18},
		},
	},
	{
		ID: "pocket-notebook", Title: "Pocket Notebook", Collection: Everyday, SymbolID: "book",
		Description: "A6 notebook of 64 plain pages.",
		Variants: []Variant{
			{ID: "pocket-notebook-sky", Color: "sky", Price: 900, Stock: 6},
			{ID: "pocket-notebook-clay", Color: "clay", Price: 900, Stock: 0},
		},
		Reviews: []Review{{4, "Fits a coat pocket."}},
	},
	{
		ID: "camp-mug", Title: "Camp Mug", Collection: Everyday, SymbolID: "mug",
		Description: "Light enamel mug for picnics and campfires.",
		Variants: []Variant{
			{ID: "camp-mug-sky", Color: "sky", Price: 1600, Stock: 20},
			{ID: "camp-mug-rust", Color: "rust", Price: 1600, Stock: 8},
			{ID: "camp-mug-chalk", Color: "chalk", Price: 1600, Stock: 15},
		},
		Reviews: []Review{{4, "The rim gets hot, but I love it."}},
	},
}
