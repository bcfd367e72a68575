from playwright.sync_api import expect


def test_newcomers_see_their_places_and_start_by_themselves(own_server, new_visitor):
    full = own_server(QCADE_MAX_OPEN_MATCHES="1")
    ann, bob, cat = new_visitor(), new_visitor(), new_visitor()
    ann.open(f"{full.url}/play/2048")
    expect(ann.board).to_be_visible()
    for visitor, words in (bob, "You are next"), (cat, "You are number 2 in the queue"):
        visitor.tolerate("503")
        visitor.open(f"{full.url}/play/2048")
        expect(visitor.page.get_by_role("dialog", name="The arcade is full")).to_contain_text(words)

    bob.button("Leave the queue").click()
    expect(bob.page.get_by_role("alert")).to_have_text("You left the queue.")
    expect(cat.page.get_by_role("dialog")).to_contain_text("You are next")
    ann.page.close()
    expect(cat.board).to_be_visible()
    expect(cat.page.get_by_role("dialog")).to_have_count(0)
