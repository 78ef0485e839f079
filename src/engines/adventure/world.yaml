title: The Overdue Tide
opening: >
  The sea went out on Tuesday and has not come back. It is now Friday. The Harbour Board has met, had lunch, and
  resolved that somebody junior should go and fetch it. You are the most junior person they could find.
start: office
end: homecoming

places:
  office:
    name: The Harbour Office
    description: >
      Two hundred years of tide tables line the walls, every one of them correct until Tuesday. Something official has
      been left in your in-tray.
    items: [notice]
    exits:
      quay: Step out onto the quay
  quay:
    name: The Quay
    description: >
      Forty boats lie on their sides in the mud like cows expecting rain. A small girl sits on a bollard, watching the
      place where the horizon used to glitter.
    people: [wren]
    exits:
      office: Go into the Harbour Office
      street: Walk up Herring Street
      slipway: Go down to the slipway
  street:
    name: Herring Street
    description: >
      Without the sound of waves the town can hear itself think, and is not enjoying it. Outside the pub a box is
      marked FREE TO A GOOD HOME.
    items: [teapot]
    exits:
      quay: Walk down to the quay
      bakery: Follow your nose to the bakery
      chandlery: Try the chandlery
      chapel: Climb the steps to the chapel
  bakery:
    name: Mrs Oddy's Bakery
    description: Mrs Oddy bakes when she is worried. There is a narrow path between the loaves.
    people: [baker]
    exits:
      street: Squeeze out to the street
  chandlery:
    name: The Chandlery
    description: >
      A card on the counter says GONE INLAND, HELP YOURSELF. The town has. Only the bottom shelf, which involves
      bending, is untouched.
    items: [oil, umbrella]
    exits:
      street: Return to the street
  chapel:
    name: The Sailors' Chapel
    description: >
      Brass plates record everything the sea has ever taken. You look for a list of what it has given, but nobody seems
      to have kept one. Twigs are drifting down from the belfry.
    exits:
      street: Go down to the street
      belfry: Climb the belfry ladder
  belfry:
    name: The Belfry
    description: >
      A jackdaw has furnished its nest with most of the town's small metal objects. From here you can see the whole dry
      bay: a wreck, the lighthouse, and far beyond the oyster beds a round iron lid.
    items: [key]
    exits:
      chapel: Climb down to the chapel
  slipway:
    name: The Slipway
    description: Green stones slope down to nothing. A constable has roped off the absence of the sea.
    people: [constable]
    exits:
      quay: Go up to the quay
      flats:
        label: Duck under the rope
        guard: constable
  flats:
    name: The Flats
    description: >
      Miles of ribbed sand, like the roof of an enormous mouth. One long, dragging track leads off through the oyster
      beds. It is the track of something leaving slowly, in the hope of being called back.
    exits:
      slipway: Trudge to the slipway
      wreck: Visit the wreck
      rock: Head for the lighthouse
      beds: Follow the track to the oyster beds
  wreck:
    name: The Wreck of the Reasonable Assumption
    description: >
      She went down in 1811 with a cargo of lifebelts, securely bolted in. The captain's chest has burst open, and
      something in it shines.
    items: [ingot]
    exits:
      flats: Climb out onto the flats
  rock:
    name: Lighthouse Rock
    description: >
      The lighthouse stands in the sand, warning nobody of anything. A note on its door reads: LOCKED IN. BIRD TOOK KEY.
      LAST SEEN FLYING TO CHAPEL. (BIRD, NOT ME.)
    exits:
      flats: Scramble down to the flats
      lamp-room:
        label: Go up the lighthouse
        door:
          name: the lighthouse door
          key: key
          locked: The door is locked. From far above comes the rumble of a stomach.
          opens: The key turns, and sticks there for good. A voice calls down, "Is that lunch?"
  lamp-room:
    name: The Lamp Room
    description: >
      A hundred and twelve steps up, the great lens shows you the keeper eleven times over, all of him thin.
    people: [keeper]
    exits:
      rock: Wind down the stairs
  beds:
    name: The Oyster Beds
    description: >
      The oysters are saying nothing. The only path between them runs through a gully, and the gully is exactly as wide
      as the hermit crab who lives in it.
    people: [crab]
    exits:
      flats: Return to the flats
      plughole:
        label: Go through the gully
        guard: crab
  plughole:
    name: The Lowest Point
    description: >
      The track ends at an iron hatch as wide as a bandstand. You had always assumed that the sea had no plughole. In
      the middle is a square socket, where a handle should be.
    exits:
      beds: Climb to the oyster beds
      stair:
        label: Go down through the hatch
        door:
          name: the iron hatch
          key: crank
          locked: The hatch will not lift. It was made to be wound open.
          opens: Forty turns of the crank, and the hatch rises on a breath of cold salt air.
  stair:
    name: The Weeping Stair
    description: >
      The steps spiral down past every hat that ever blew off the pier, each on its own peg. At the bottom is a gate,
      orange with rust. Behind it something very large is trying to sniff quietly.
    exits:
      plughole: Climb to the daylight
      cavern:
        label: Go through the gate
        door:
          name: the rusty gate
          key: oil
          locked: The bolt has rusted solid. This is a job for a chandler.
          opens: It takes the whole can. The bolt thinks it over, and slides.
  cavern:
    name: Where the Sea Went
    description: >
      All of it is here, folded up in the dark with its knees under its chin. A whale goes by at eye level and pretends
      not to have seen you. The Harbour Board's dinghy, missing since 1974, bobs just out of reach.
    people: [sea]
    exits:
      stair: Retreat up the stair
      homecoming:
        label: Board the dinghy
        guard: sea
  homecoming:
    name: High Water
    description: >
      You come home at sunset on the front of the gentlest wave ever recorded. Forty boats stand up. Hats wash ashore at
      their owners' feet. At the quay the sea stops, reaches out one inch further, and wets a small girl's boots. The
      Harbour Board enters it in the tables as "three days late", and you as "satisfactory".

items:
  notice:
    name: the final demand
    description: It orders the sea to resume its duties or face a fine of two pounds.
  letter:
    name: Wren's letter
    description: It is addressed in crayon to THE SEA, OUT.
  teapot:
    name: the lidless teapot
    description: Roomy, dry and south-facing, with a spout for the view.
  bun:
    name: the saffron bun
    description: Still warm, and the size of a cushion.
  oil:
    name: the can of oil
    description: The label promises to loosen anything but a tongue.
  umbrella:
    name: the umbrella
    description: Optimistic, as a defence against the entire sea.
  key:
    name: the brass key
    description: Its tag says LIGHTHOUSE. KEEP AWAY FROM BIRDS.
  ingot:
    name: the gold ingot
    description: Enormously valuable and of no use whatever.
  crank:
    name: the iron crank
    description: Square at one end, and stamped FOR EMERGENCIES BELOW SEA LEVEL.

people:
  wren:
    name: Wren
    says: >
      "Are you the one who's going? Everybody's been shouting at it. I wrote it something instead." She holds out an
      envelope. "Don't read it. It's private."
    gives: letter
    later: '"Have you given it my letter yet? It has to be by hand."'
  baker:
    name: Mrs Oddy
    says: >
      "My brother's out at the lighthouse and no boat's been since Tuesday. Take him this. He'll say he isn't hungry.
      No, he won't."
    gives: bun
    later: '"It is for my brother, mind. I have counted the currants."'
  constable:
    name: Constable Pell
    says: >
      "Nothing to see here," he says, and then, looking at it, "nothing at all." He lifts the rope. "It's a long walk,
      and that's a small bag. Whatever you leave behind will stay put. Nobody has the heart to steal."
    later: '"Move along, please. Somebody ought to."'
  keeper:
    name: the lighthouse keeper
    says: >
      "I saw where it went. I even have the thing that opens the thing. But I've had nothing since Tuesday except a
      candle, and I can't remember where the thing is. If only my sister knew."
    wants: bun
    thanks: >
      There is a short, terrible silence with crumbs in it. "I'm sitting on it," he remembers. "Go gently down there. It
      didn't look angry to me."
    gives: crank
    later: '"Past the oysters, and down. Was there only the one bun?"'
  crab:
    name: the hermit crab
    says: >
      "I'd love to move. I've outgrown my shell and I am not coming out of this gully undressed. Find me something in
      china. Something with a bit of a spout."
    wants: teapot
    thanks: >
      "Look away." There is some scraping. The teapot rises on six legs and strolls out of the gully, with one eye up
      the spout.
    later: '"I am not at home to visitors," says the teapot, delighted.'
  sea:
    name: the Sea
    says: >
      "Twice a day," says the Sea, "for four billion years. And all I ever hear is that I'm too rough, or too cold, or
      late. I wondered if anyone would miss me. Me, not the shipping. I suppose you've brought something in writing."
    wants: letter
    thanks: >
      The Sea reads it carefully, so as not to smudge it. DEAR SEA, it says. ARE YOU POORLY? YOU CAN HAVE MY SANDCASTLE.
      YOU ALWAYS LIKED THEM. For a while there is slightly more salt water than before. "Get in the boat," says the Sea.
    later: '"Get in the boat. I have something in my eye. It may be a trawler."'
