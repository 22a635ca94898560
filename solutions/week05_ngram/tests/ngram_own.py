"""What distribution, perplexity and sample should give, by the handout or else by the student's own prob."""

import functools
import math

import ngram
import ngram_oracle as oracle
import pytest
from ngram_checks import fails, probs, without_end
from ngram_rules import xy_corpus

from autograder.testing import as_list, call_each, expect

__tracebackhide__ = True

NAMES = ["MLE", "AddK", "Interpolated", "KneserNey"]
each_model = pytest.mark.parametrize("name", NAMES)


class Unusable(AssertionError):
    """A mistake in the model itself leaves the right answer undefined."""


def attempt(call):
    try:
        return call()
    except NotImplementedError:
        raise
    except Exception as error:
        raise Unusable("This test needs a model whose constructor and prob work.") from error


@functools.cache
def class_of(package, name):
    return getattr(package, name)


def drawn(sample, max_length):
    """The words of a sample. If none is cut off, give the result itself, so that a finding can show its call."""
    words = without_end(sample)[:max_length]
    return sample if type(sample) is list and sample == words else words


class Trained:
    """A student's model. Each subclass has its own way to say what the model should answer."""

    def __init__(self, name, corpus, n, package=ngram, **options):
        self.model = attempt(lambda: class_of(package, name)(corpus, n, **options))

    def expect_samples(self, seeds, max_length):
        """Compare the words that are drawn. Where a sample stops is left to other tests."""
        expected = self.samples(seeds, max_length)
        found = call_each(self.model.sample, [(seed, max_length) for seed in seeds])
        for seed, sample, right in zip(seeds, found, expected, strict=True):
            words = drawn(sample, max_length)
            if words != right and not self.excuses(words, seed, max_length):
                again = drawn(self.model.sample(seed, max_length), max_length)
                expect(again, right, "the words of the sample")  # The report shows the latest call.
                expect(words, right, "the words of the sample")

    def excuses(self, words, seed, max_length):
        return False


class Right(Trained):
    """A student's model, with the answers that follow from the handout's formulas."""

    def __init__(self, name, corpus, n, package=ngram, **options):
        self.oracle = getattr(oracle, name)(corpus, n, **options)
        super().__init__(name, corpus, n, package, **options)

    def distribution(self, history=()):
        return self.oracle.distribution(history)

    def perplexity(self, sentences):
        return self.oracle.perplexity(sentences)

    def samples(self, seeds, max_length):
        found = self.oracle.samples(seeds, max_length)
        # A right `sample` may never end on wrong probabilities, so these are checked before it is called.
        steps = list(dict.fromkeys(oracle.predictions(found)))
        expect(probs(self.model, steps), self.oracle.probs(steps))
        return found


class Own(Trained):
    """A student's model, with the answers that follow from its prob."""

    def __init__(self, name, corpus, n, package=ngram, **options):
        super().__init__(name, corpus, n, package, **options)
        self.vocab = attempt(lambda: as_list(self.model.vocab, of=str))
        self.known = {}

    def probs(self, cases):
        if new := [case for case in dict.fromkeys(cases) if case not in self.known]:
            found = attempt(lambda: probs(self.model, new))
            if not all(0 <= p < math.inf for p in found):
                raise Unusable("This test needs a model whose probabilities are finite and not negative.")
            self.known.update(zip(new, found, strict=True))
        return [self.known[case] for case in cases]

    def distribution(self, history=()):
        return self.probs([(word, tuple(history)) for word in self.vocab])

    def perplexity(self, sentences):
        return oracle.perplexity(self.probs(oracle.predictions(sentences)))

    def sample(self, seed, max_length, distribution):
        def checked(history):
            found = distribution(history)
            if not abs(sum(found) - 1) < 1e-6:
                raise Unusable("This test needs a model whose probabilities sum to 1.")
            return found

        return oracle.sample(self.vocab, checked, seed, max_length)

    def samples(self, seeds, max_length):
        return [self.sample(seed, max_length, self.distribution) for seed in seeds]

    def excuses(self, words, seed, max_length):
        """Whether the model's own distribution gives these words. A wrong one is charged in `evaluation`."""

        def distribution(history):
            return as_list(self.model.distribution(list(history)), of=float)

        try:
            return words == self.sample(seed, max_length, distribution)
        except Exception:
            return False


@functools.cache
def require_learning(name):
    """A model that rates all words alike would make these comparisons empty. One success is enough."""

    def check(n, history):
        model = class_of(ngram, name)(xy_corpus(), n)
        found = set(probs(model, [(word, history) for word in "xyw"]))
        assert len(found) > 1, f"This test needs a {name} whose prob has learnt from its sentences."

    try:
        check(2, ("x",))
    except Exception:
        check(1, ())


def on_own(name, check):
    """Run `check` on the named model, or on another one if that model's own mistake makes it unusable."""
    require_learning(name)
    try:
        return check(name)
    except Unusable:
        for other in NAMES:
            if other != name and not fails(lambda other=other: require_learning(other)):
                try:
                    return check(other)
                except (Unusable, NotImplementedError):
                    continue
        raise


def own_test(test):
    """Make `test(name)` a test of each model, by way of `on_own`."""

    @functools.wraps(test)
    def run(name):
        on_own(name, test)

    return each_model(run)


def on_model(name, check):
    """Pass if `check(name, Right)` does. That is cheap, but only `Own` can excuse a mistake in prob."""
    require_learning(name)
    try:
        return check(name, Right)
    except NotImplementedError:
        raise
    except Exception:
        pass
    return on_own(name, lambda name: check(name, Own))


def model_test(test):
    """Make `test(name, trained)` a test of each model. `on_model` gives it `Right` or `Own` as `trained`."""

    def run(name):
        on_model(name, test)

    # With `functools.wraps`, pytest would take `trained` for a fixture.
    run.__name__, run.__doc__ = test.__name__, test.__doc__
    return each_model(run)
