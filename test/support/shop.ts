/** A small Python file with a class, a tangled function and calls between them. */
export const SHOP = `import math
import os


class Cart:
    """What a customer is about to buy."""

    def __init__(self):
        self.items = []

    def add(self, item):
        self.items.append(item)

    def total(self):
        return sum(quote(item) for item in self.items)

    def append(self, other):
        self.add(other)


def quote(item, express=False):
    price = base_price(item)
    if item.country != "DE":
        if item.country in EU and not item.heavy:
            price += 6
        elif item.country in EU or item.contract:
            price += 14 if express else 9
        else:
            for zone in ZONES:
                if item.country in zone and (zone.open or express):
                    price += zone.surcharge
    if item.fragile and not item.insured:
        price += 3
    return price


# Rounded up to whole units.
def base_price(item):
    return math.ceil(item.weight)


def checkout(cart):
    return quote(cart.items[0], os.environ["EXPRESS"])
`;
