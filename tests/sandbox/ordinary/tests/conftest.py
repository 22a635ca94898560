import pytest
import shop


@pytest.fixture(scope="session")
def apple():
    return shop.Item("apple", 3)


@pytest.fixture(scope="module", params=[1, 2])
def basket(request, apple):
    with shop.Basket([apple] * request.param) as made:
        yield made
