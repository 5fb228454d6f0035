from django import template

from accounts import staff_log

register = template.Library()

register.filter("in_words", staff_log.in_words)
