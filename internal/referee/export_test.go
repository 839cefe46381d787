package referee

const MostDrafts = mostDrafts
