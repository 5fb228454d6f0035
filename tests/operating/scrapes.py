from prometheus_client.parser import text_string_to_metric_families


def samples(text):
    """Values by `name`, or by `name{label's value}`."""
    return {
        sample.name + "".join(f"{{{value}}}" for value in sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
