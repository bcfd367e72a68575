"""The daily challenge and a class link, from the first click to the table."""

import re

from playwright.sync_api import expect

from .test_screens import assert_presentable
from .visitor import PHONE


def row_of(visitor, name):
    return visitor.page.get_by_role("row").filter(has_text=name)


def test_a_daily_try_resumes_and_then_can_be_shared(new_visitor):
    ann = new_visitor(
        reduced_motion="reduce", timezone_id="Asia/Kolkata", permissions=["clipboard-read", "clipboard-write"]
    )
    ann.open("/daily")
    ann.sees(re.compile(r"5:30\sAM"))
    ann.link("Play 2048").click()
    ann.button("Start my one try").dblclick()
    expect(ann.board).to_be_visible()
    expect(ann.button("Undo").or_(ann.button("Hint"))).to_have_count(0)
    ann.slide_until(ann.page.locator(".score dd").filter(has_text=re.compile(r"^1[89]\d$")).last)
    address = ann.page.url

    ann.link("Table").click()
    ann.button("Go on with my try").click()
    expect(ann.page).to_have_url(address)
    ann.button("End my try").click()
    ann.button("Really?").click()
    ann.sees(re.compile(r"You are \d+\w\w of \d+"))
    ann.link("See the table").click()
    ann.button("Copy my result").click()
    expect(ann.page.locator(".toast")).to_have_text("Result copied")
    assert re.match(
        r"Qcade daily 2048, .*\n\d+ points, ", ann.page.evaluate("navigator.clipboard.readText()")
    )
    expect(ann.button("Start my one try")).to_have_count(0)
    expect(row_of(ann, "Agent to beat")).to_be_visible()
    assert_presentable(ann)


def test_a_teacher_watches_a_student_race_and_closes_the_class(new_visitor):
    teacher = new_visitor(reduced_motion="reduce")
    student = new_visitor(PHONE, color_scheme="dark", reduced_motion="reduce")
    teacher.open("/class")
    teacher.button("Match-3").click()
    teacher.button("Race").click()
    teacher.page.get_by_label("Title").fill("<i>Maths</i>")
    teacher.button("Make the link").click()
    expect(teacher.page.get_by_role("img", name="A QR code of the link")).to_be_visible()

    student.open(teacher.page.url)
    expect(student.page.get_by_role("heading", name="<i>Maths</i>")).to_be_visible()
    student.page.get_by_label("Your name").fill("<b>Zoë</b>")
    student.page.keyboard.press("Enter")
    expect(student.button("Play")).to_be_focused()
    assert_presentable(student)
    student.page.keyboard.press("Enter")
    expect(student.board).to_be_visible()

    expect(row_of(teacher, "<b>Zoë</b>")).to_contain_text("Playing")
    with teacher.page.expect_popup() as popup:
        teacher.link("Watch <b>Zoë</b>").click()
    expect(popup.value.get_by_role("heading", name="<b>Zoë</b> against Flint")).to_be_attached()
    popup.value.close()

    teacher.button("Close now").click()
    teacher.button("Stop all tries?").click()
    student.sees("The challenge closed")
    expect(student.button("Rematch")).to_have_count(0)
    student.link("See the table").click()
    student.sees(re.compile(r"Its seed was \d+"))
    expect(row_of(student, "<b>Zoë</b>")).to_contain_text("Lost")

    teacher.button("Remove <b>Zoë</b>").click()
    student.sees("The teacher has removed your entry")
    teacher.link("All your classes").click()
    expect(teacher.link("<i>Maths</i>")).to_be_visible()
