# Mutants that no test may tell from the reference. train is graded by what must hold, not by one answer.
"estimating.py module: _Edge = None": The alias is used only in annotations.
"training.py module: EM_STEPS = 3": Another right trainer, with more EM in each round.
"training.py module: SEED_FACTOR = 11": Another right trainer, with a larger seed.
"training.py train: ranked = sorted(losses, key=lambda piece: (-losses[piece], +log_probs[piece], piece))":
  Another right trainer, which settles equal losses the other way.
"training.py train: size = max(vocab_size, int(SHARE_KEPT / len(log_probs)))":
  It prunes by loss in one round instead of several, and still meets all that must hold.
"segmenting.py viterbi: unknown = dict.fromkeys(strangers, min(log_probs.values()) - UNK_PENALTY) if strangers or True else {}":
  With no strangers the dict is empty either way. The condition only saves time.
