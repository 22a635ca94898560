from shop import Money


def check_cents(money, cents):
    assert isinstance(money, Money) and money.cents == cents
